#include "options.hpp"

#include <fmt/format.h>

#include <ranges>

namespace rill::app {
namespace {

using viewer::Marker;

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

template <class Value>
std::optional<Value> chosen(const Choices<Value>& choices, std::string_view name) {
  const auto found = std::ranges::find(choices, name, &Choices<Value>::value_type::first);
  return found != choices.end() ? std::optional(found->second) : std::nullopt;
}

template <class Value>
std::string names_of(const Choices<Value>& choices) {
  return fmt::format("{}", fmt::join(std::views::keys(choices), ", "));
}

/// Adds an option that takes a value for each series, with commas between them.
template <class Value, class Parse>
void add_list(CLI::App& command, const std::string& name, const std::string& names,
              std::vector<Value>& values, const Parse& parse) {
  add_value(command, name, "For each series in turn: " + names, {"A,B,...", "a list of " + names},
            [&values, parse](std::string_view text) {
              for (const auto word : std::views::split(text, ',')) {
                const std::optional<Value> value = parse({word.begin(), word.end()});
                if (!value) return false;
                values.push_back(*value);
              }
              return !values.empty();
            });
}

void add_series_styles(CLI::App& command, PlotJob& job) {
  const Choices<bool> styles{{"line", true}, {"scatter", false}};
  add_list(command, "--style", names_of(styles), job.lines,
           [=](std::string_view word) { return chosen(styles, word); });
  const Choices<Marker> markers{{"none", Marker::none},       {"circle", Marker::circle},
                                {"square", Marker::square},   {"triangle", Marker::triangle},
                                {"diamond", Marker::diamond}, {"cross", Marker::cross},
                                {"plus", Marker::plus}};
  add_list(command, "--marker", names_of(markers), job.markers,
           [=](std::string_view word) { return chosen(markers, word); });
  Choices<Colour> colours{{"black", viewer::colour_of(0)}};
  for (const auto& [name, code] : viewer::series_colours)
    colours.emplace_back(name, viewer::colour_of(code));
  add_list(command, "--colour", names_of(colours) + ", #RRGGBB", job.colours,
           [=](std::string_view word) {
             std::uint32_t code = 0;
             const bool is_code = word.size() == 7 && word[0] == '#' &&
                                  std::from_chars(&word[1], word.end(), code, 16).ptr == word.end();
             return is_code ? viewer::colour_of(code) : chosen(colours, word);
           });
}

bool parse_limit(std::string_view text, std::optional<double>& limit) {
  limit = parse_time(text);
  return text.empty() || limit || (parse_number(text, limit.emplace()) && std::isfinite(*limit));
}

void add_axis(CLI::App& command, const std::string& name, viewer::AxisOptions& axis) {
  add_value(
      command, "--" + name + "lim",
      "The limits of " + name + "; an end that is left out fits the data",
      {"LOW,HIGH", "two rising numbers or dates, such as -1,1 or 0, or 2024-01-01,2024-07-01"},
      [&](std::string_view text) {
        const std::size_t comma = text.find(',');
        return comma != std::string::npos && parse_limit(text.substr(0, comma), axis.low) &&
               parse_limit(text.substr(comma + 1), axis.high) &&
               axis.low.value_or(-INFINITY) < axis.high.value_or(INFINITY);
      });
  command.add_option("--" + name + "label", axis.label, "The label of " + name);
}

void add_csv_options(CLI::App& command, PlotJob& job) {
  command
      .add_option("--column", job.columns, "Draw only the series of this name; it may be repeated")
      ->allow_extra_args(false)
      ->type_name("NAME");
  add_value(command, "--separator", "What divides the cells (default: as the file shows)",
            {"CHARACTER", "one character, or tab"},
            [&](std::string_view text) {
              if (text == "tab") text = "\t";
              if (text.size() == 1) job.csv.separator = text[0];
              return text.size() == 1;
            })
      ->needs("file");
  add_value(command, "--decimal", "The decimal mark (default: as the numbers show)",
            {"point|comma", "point or comma"},
            [&](std::string_view text) {
              job.csv.decimal_mark = chosen<char>({{"point", '.'}, {"comma", ','}}, text);
              return job.csv.decimal_mark.has_value();
            })
      ->needs("file");
}

}  // namespace

void add_plot(CLI::App& app, Request& request) {
  CLI::App& command = add_command(
      app, request, "plot", "Plot a CSV file, or four functions",
      "In the window, drag to pan, turn the wheel to zoom, and press H for the keys.\n\n"
      "Examples:\n"
      "  rill plot\n"
      "  rill plot weather.csv -o weather.png --ylim 0, --ylabel mm\n"
      "  rill plot runs.csv --style line,scatter --marker none,cross --colour grey,red");
  const auto job = std::make_shared<PlotJob>();
  add_input(command, "file", "A CSV table: its first column is x, and each other a series",
            job->input);
  add_picture(command, job->output, job->size);
  command.add_option("--title", job->chart.title, "The title");
  add_axis(command, "x", job->chart.x);
  add_axis(command, "y", job->chart.y);
  add_series_styles(command, *job);
  command.add_flag_callback("--no-grid", [=] { job->chart.grid = false; }, "Leave out the grid");
  command.add_flag_callback(
      "--no-legend", [=] { job->chart.legend = false; }, "Leave out the legend");
  add_csv_options(command, *job);
  command.callback([=, &request] { request.job = *job; });
}

}  // namespace rill::app
