#include <rill/models/csv/cells.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/models/sheet.hpp>

#include <chrono>

namespace rill::csv {
namespace {

using Spellings = std::initializer_list<std::string_view>;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool take_front(std::string_view& text, Spellings spellings) {
  return std::ranges::any_of(spellings, [&](std::string_view each) {
    const bool is_there = text.starts_with(each);
    if (is_there) text.remove_prefix(each.size());
    return is_there;
  });
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  if (text.empty() || formats::parse_number(text.begin(), text.end(), value) != text.end()) {
    return std::nullopt;
  }
  return value;
}

bool stands_for_no_value(std::string_view cell) {
  const auto is_it = [&](std::string_view keyword) { return formats::matches(cell, keyword); };
  // A spreadsheet's errors start so in every language: #N/A, #DIV/0!, #WERT!.
  return cell.starts_with('#') ||
         std::ranges::any_of(Spellings{"", "-", "na", "n/a", "null", "none"}, is_it);
}

/// One with a currency, a percent sign, groups of thousands or a decimal comma.
std::optional<double> dressed_number(std::string_view text, char mark) {
  const Spellings blanks{" ", "\u00a0", "\u202f"};
  const Spellings units{"$", "€", "£", "¥", "%"};
  const Spellings minus{"-", "−"};
  std::string plain;
  if (take_front(text, minus) || (take_front(text, units) && take_front(text, minus))) plain = "-";
  if (plain.empty()) take_front(text, {"+"});
  take_front(text, units);
  take_front(text, blanks);

  const std::string_view lead = take_digits(text);
  plain += lead;
  const bool may_group = !lead.empty() && lead.size() <= 3 && lead[0] != '0';
  for (std::string_view rest = text; may_group; text = rest) {
    if (!take_front(rest, blanks) && !take_front(rest, {mark == '.' ? "," : ".", "'", "’"})) break;
    const std::string_view group = take_digits(rest);
    if (group.size() != 3) break;
    plain += group;
  }
  if (take_front(text, {{&mark, 1}})) plain.append(".").append(take_digits(text));
  if (take_front(text, {"e", "E"})) {
    plain += take_front(text, minus) ? "e-" : "e";
    take_front(text, {"+"});
    plain += take_digits(text);
  }
  take_front(text, blanks);
  take_front(text, units);
  return text.empty() ? plain_number(plain) : std::nullopt;
}

/// A field of a date or a time, or -1 unless it has from `fewest` to `most` digits.
int take_field(std::string_view& text, std::size_t fewest, std::size_t most) {
  const std::string_view digits = take_digits(text);
  int value = -1;
  if (digits.size() >= fewest && digits.size() <= most) {
    std::from_chars(digits.begin(), digits.end(), value);
  }
  return value;
}

/// The number of a month that is named in English, in full or by three letters; or -1.
int take_month_name(std::string_view& text) {
  constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                   "may",       "june",     "july",     "august",
                                                   "september", "october",  "november", "december"};
  const std::string_view word = text.substr(0, text.find_first_of(" -"));
  const auto* found = std::ranges::find_if(names, [&](std::string_view name) {
    return formats::matches(word, name) || formats::matches(word, name.substr(0, 3));
  });
  text.remove_prefix(word.size());
  return found == names.end() ? -1 : static_cast<int>(found - names.begin()) + 1;
}

std::optional<std::chrono::sys_days> take_day(std::string_view& text, DayOrder order) {
  int year = -1;
  int month = -1;
  int day = -1;
  if (const std::size_t place = text.substr(0, 3).find_first_of("./ -");
      place != formats::nowhere) {
    const std::string_view mark = text.substr(place, 1);
    if (mark == "/" && order == DayOrder::unknown) return std::nullopt;
    day = take_field(text, 1, 2);
    if (take_front(text, {mark}))
      month = mark == "." || mark == "/" ? take_field(text, 1, 2) : take_month_name(text);
    if (take_front(text, {mark})) year = take_field(text, 4, 4);
    if (mark == "/" && order == DayOrder::month_first) std::swap(day, month);
  } else {
    year = take_field(text, 4, 4);
    if (take_front(text, {"-", "/"})) month = take_field(text, 1, 2);
    if (text.empty()) day = 1;
    if (take_front(text, {"-", "/"})) day = take_field(text, 1, 2);
  }
  const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
  if (std::min({year, month, day}) < 0 || !date.ok()) return std::nullopt;
  return date;
}

/// In seconds after midnight in Greenwich.
std::optional<double> take_clock(std::string_view& text) {
  const int hour = take_field(text, 1, 2);
  const int minute = take_front(text, {":"}) ? take_field(text, 2, 2) : -1;
  const int second = take_front(text, {":"}) ? take_field(text, 2, 2) : 0;
  if (std::min({hour, minute, second}) < 0 || hour > 24 || minute > 59 || second > 60) {
    return std::nullopt;
  }
  double seconds = 3600 * hour + 60 * minute + second;
  if (take_front(text, {".", ","})) {
    seconds += plain_number(std::string("0.").append(take_digits(text))).value_or(0);
  }
  const int sign = text.starts_with('-') ? -1 : 1;
  if (take_front(text, {"Z", " UTC"}) || !take_front(text, {"+", "-"})) return seconds;
  const bool is_joined = text.size() == 4;
  int offset = take_field(text, is_joined ? 4 : 2, is_joined ? 4 : 2) * (is_joined ? 1 : 100);
  const int minutes = take_front(text, {":"}) ? take_field(text, 2, 2) : 0;
  if (offset < 0 || minutes < 0) return std::nullopt;
  offset = offset / 100 * 60 + offset % 100 + minutes;
  return seconds - sign * 60 * offset;
}

}  // namespace

std::optional<double> number_in(std::string_view cell, char mark) {
  // With the marks swapped, a plain number with a decimal comma takes the quick way too.
  std::string swapped(mark == ',' ? cell : "");
  for (char& c : swapped) c = c == ',' || c == '.' ? static_cast<char>(',' + '.' - c) : c;
  if (const std::optional<double> value = plain_number(mark == ',' ? swapped : cell)) return value;
  if (const std::optional<double> value = dressed_number(cell, mark)) return value;
  if (stands_for_no_value(cell)) return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

std::optional<double> time_in(std::string_view cell, DayOrder order) {
  const std::optional<std::chrono::sys_days> day = take_day(cell, order);
  const std::optional<double> clock = take_front(cell, {"T", " "}) ? take_clock(cell) : 0;
  if (!day || !clock || !cell.empty()) return std::nullopt;
  return 86400.0 * static_cast<double>(day->time_since_epoch().count()) + *clock;
}

}  // namespace rill::csv

std::optional<double> rill::parse_time(std::string_view text) {
  return csv::time_in(text, csv::DayOrder::unknown);
}
