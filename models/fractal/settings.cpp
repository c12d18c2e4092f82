#include <rill/models/formats/words.hpp>
#include <rill/models/fractal/settings.hpp>

#include <toml++/toml.h>

namespace rill::fractal {
namespace {

/// A file's values by their keys, which are matched in any case.
class Settings {
 public:
  void add(std::string_view key, std::string_view value) {
    const std::optional<std::string_view> earlier = text(key);
    if (earlier && earlier != value) {
      throw ArgumentError(fmt::format("{} is given twice", formats::excerpt(key)));
    }
    values_.emplace(formats::in_lower_case(key), value);
  }

  std::optional<std::string_view> text(std::string_view key) const {
    const auto found = values_.find(formats::in_lower_case(key));
    return found == values_.end() ? std::nullopt : std::optional<std::string_view>(found->second);
  }

  /// Without a default it must be there.
  Decimal number(std::string_view key, const std::optional<Decimal>& otherwise = {}) const {
    if (const auto value = text(key)) return number_in(key, *value);
    if (!otherwise) throw ArgumentError(fmt::format("not a location: it has no {}", key));
    return *otherwise;
  }

  /// Both programs' view is 4 / zoom high.
  Decimal width(std::string_view key, double aspect,
                const std::optional<Decimal>& otherwise) const {
    const Decimal zoom = number(key, otherwise);
    if (zoom.sign() <= 0) throw ArgumentError(fmt::format("{} must be above zero", key));
    return (zoom.reciprocal() * (4 * aspect)).cut_to(17);
  }

  std::optional<int> iterations(std::string_view key) const {
    if (!text(key)) return std::nullopt;
    const Decimal count = number(key);
    if (count.places() > 0) throw ArgumentError(fmt::format("{} is not a whole number", key));
    return static_cast<int>(std::clamp(count.to_double(), 0.0, Location::most_iterations + 1.0));
  }

  /// A note for each key that turns or distorts the view.
  std::vector<std::string> transforms(std::initializer_list<std::string_view> keys) const {
    std::vector<std::string> notes;
    for (const std::string_view key : keys) {
      if (number(key, 0) == 0) continue;
      notes.push_back(fmt::format("{} is ignored; the view is upright and undistorted", key));
    }
    return notes;
  }

 private:
  std::map<std::string, std::string> values_;
};

[[noreturn]] void refuse_formula(std::string_view formula) {
  throw ArgumentError(fmt::format("its formula is {}, and Rill draws only z^2 + c", formula));
}

void check_kfr_formula(const Settings& settings) {
  constexpr std::array names{"Burning Ship", "Buffalo", "Celtic", "Mandelbar"};
  if (const Decimal type = settings.number("FractalType", 0); type != 0) {
    const std::string setting = "FractalType " + type.cut_to(9).text();
    for (int at = 0; at < std::ssize(names); ++at) {
      if (type == at + 1) refuse_formula(fmt::format("the {} ({})", names.at(at), setting));
    }
    refuse_formula(setting);
  }
  for (const auto& [key, usual] :
       {std::pair{"Power", 2}, {"UseHybridFormula", 0}, {"SeedR", 0}, {"SeedI", 0}}) {
    const Decimal value = settings.number(key, usual);
    if (value != usual) refuse_formula(fmt::format("one with {} {}", key, value.cut_to(9).text()));
  }
}

void check_f3_formula(const toml::table& formula) {
  const auto has = [&](const char* key) { return formula[key].value_or(false); };
  if (has("abs_x") && has("abs_y")) refuse_formula("the Burning Ship (abs_x and abs_y)");
  for (const char* key : {"abs_x", "abs_y", "neg_x", "neg_y"}) {
    if (has(key)) refuse_formula(fmt::format("one with {}", key));
  }
  if (const double power = formula["power"].value_or(2.0); power != 2) {
    refuse_formula(fmt::format("one with power {}", power));
  }
  const std::string steps = formula["opcodes"].value_or("sqr add");
  if (steps != "sqr add" && steps != "store sqr add" && steps != "store mul add") {
    refuse_formula(formats::excerpt(steps));
  }
}

toml::table parse_toml(std::string_view text) {
  // Each dot in a key opens a table, and toml++ has no bound on that recursion.
  constexpr int most_dots = 2000;
  if (std::ranges::count(text, '.') > most_dots)
    throw ArgumentError(fmt::format("not a location: it has over {} dots", most_dots));
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw ArgumentError(fmt::format("line {}: {}", error.source().begin.line, error.description()));
  }
}

/// The values in some of a file's tables, with a truth as 0 or 1.
Settings settings_in(const toml::table& file) {
  Settings settings;
  for (const char* name : {"location", "bailout", "transform"}) {
    const toml::table* table = file[name].as_table();
    if (table == nullptr) continue;
    for (const auto& [key, node] : *table) {
      std::string value = node.value_or("");
      if (node.is_boolean()) value = node.value_or(false) ? "1" : "0";
      if (node.is_number()) value = fmt::to_string(node.value_or(0.0));
      // More digits than these may have been lost in a double.
      if (node.is_floating_point() && (key == "real" || key == "imag") && value.size() > 15) {
        throw ArgumentError(
            fmt::format("put {}.{} in quotes, to keep its digits", name, key.str()));
      }
      settings.add(fmt::format("{}.{}", name, key.str()), value);
    }
  }
  return settings;
}

}  // namespace

Decimal number_in(std::string_view name, std::string_view text) {
  std::string with_point(text);
  std::ranges::replace(with_point, ',', '.');
  // "1,000" may as well be a thousand.
  const bool may_be_grouped = text.size() > 4 && text.size() < 8 && text.end()[-4] == ',' &&
                              text[0] >= '1' && text[0] <= '9';
  const std::optional<Decimal> number = Decimal::parse(may_be_grouped ? text : with_point);
  if (number) return *number;
  throw ArgumentError(
      fmt::format("{} is {}, not a number such as -0.75 or 4e533", name, formats::excerpt(text)));
}

LocationFile parse_kfr(std::string_view text, double aspect) {
  Settings settings;
  for (formats::Words lines(text, 0); lines.skip_space(), lines.remaining() > 0;) {
    const std::string_view line = lines.rest_of_line();
    const std::size_t colon = line.find(':');
    if (colon == formats::nowhere || line.starts_with('#')) continue;
    settings.add(formats::Words(line.substr(0, colon), 0).rest_of_line(),
                 formats::Words(line, colon + 1).rest_of_line());
  }
  check_kfr_formula(settings);
  Location location{{settings.number("Re"), settings.number("Im")}};
  location.width =
      settings.text("Width") ? settings.number("Width") : settings.width("Zoom", aspect, {});
  location.iterations = settings.iterations("Iterations");
  location.is_julia = settings.text("JuliaRe") || settings.text("JuliaIm");
  if (location.is_julia) {
    location.constant = {settings.number("JuliaRe"), settings.number("JuliaIm")};
  }
  return {location, settings.transforms({"Rotate", "RotateAngle", "StretchAmount"})};
}

std::string kfr_text(const Location& location) {
  std::string text = fmt::format("Re: {}\nIm: {}\nWidth: {}\n", location.centre.re.text(),
                                 location.centre.im.text(), location.width.text());
  if (location.iterations) text += fmt::format("Iterations: {}\n", *location.iterations);
  if (location.is_julia) {
    text += fmt::format("JuliaRe: {}\nJuliaIm: {}\n", location.constant.re.text(),
                        location.constant.im.text());
  }
  return text;
}

LocationFile parse_f3(std::string_view text, double aspect) {
  const toml::table file = parse_toml(text);
  if (!file["location"].is_table() && file["program"] != "fraktaler-3") {
    throw ArgumentError("not a location: it has no location.real, and is not from fraktaler-3");
  }
  if (const toml::table* formula = file["formula"].as_table()) check_f3_formula(*formula);
  if (const toml::array* formulas = file["formula"].as_array()) {
    formulas->for_each([](const toml::table& formula) { check_f3_formula(formula); });
  }
  const Settings settings = settings_in(file);
  Location location{{settings.number("location.real", 0), settings.number("location.imag", 0)},
                    settings.width("location.zoom", aspect, 1)};
  location.iterations = settings.iterations("bailout.iterations").value_or(1024);
  return {location, settings.transforms({"transform.rotate", "transform.stretch_amount",
                                         "transform.reflect", "transform.exponential_map"})};
}

}  // namespace rill::fractal
