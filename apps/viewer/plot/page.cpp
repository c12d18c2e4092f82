#include <rill/kernels/plot/draw.hpp>
#include <rill/viewer/plot/lettering.hpp>
#include <rill/viewer/plot/page.hpp>
#include <rill/viewer/plot/ticks.hpp>

#include <fmt/core.h>

#include <cmath>

namespace rill::viewer {
namespace {

constexpr Colour paper{255}, text_colour{26, 26, 30, 255}, tick_colour{62, 64, 70, 255},
    grid_colour{231, 233, 237, 255};

/// Lays out from the edges inwards. Lengths are given as on a small picture, and scaled.
class Typesetter {
 public:
  Typesetter(glm::ivec2 size, const ChartOptions& options, const plotting::Limits& limits)
      : options_(options),
        limits_(limits),
        scale_(scale_for(size)),
        picture_{size, Array<Colour>(std::int64_t{size.x} * size.y)},
        area_{{0, scaled(12)}, size - glm::ivec2(scaled(22), scaled(30))} {
    paint({{}, size}, paper);
  }

  Page set(std::span<const LegendEntry> legend) && {
    if (picture_.size.x < 160 || picture_.size.y < 140) {
      const Area all{{}, picture_.size};
      return {std::move(picture_), all};
    }
    // The height depends on the width, and that on the labels of y, so their number is a guess.
    const int steps = std::clamp(picture_.size.y / scaled(48), 3, 10);
    const Ticks y = ticks_for(options_.y, limits_.y, steps);
    const int widest = std::max(widest_label(y), scaled(30));
    area_.low.x =
        std::min(scaled(options_.y.label.empty() ? 20 : 42) + widest, picture_.size.x / 2);
    const Ticks x = x_ticks(area_.size().x);
    if (!options_.x.label.empty() || !x.note.empty()) area_.high.y -= scaled(22);

    draw_title();
    draw_legend(legend);
    if (!y.note.empty()) small(y.note).draw(picture_, {area_.low.x, take_row(16)}, tick_colour);
    area_.low.y += scaled(4);
    draw_x_axis(x);
    draw_y_axis(y);
    draw_frame();
    return {std::move(picture_), area_};
  }

 private:
  int scaled(float length) const { return static_cast<int>(std::lround(length * scale_)); }
  int centre(int axis) const { return (area_.low[axis] + area_.high[axis]) / 2; }

  Lettering small(std::string_view text) const { return {text, 13 * scale_, picture_.size.x}; }
  Lettering tick_label(const Tick& tick) const { return {tick.label, 13 * scale_, scaled(140)}; }

  int widest_label(const Ticks& ticks) const {
    int widest = 0;
    for (const Tick& tick : ticks.marks) widest = std::max(widest, tick_label(tick).width());
    return widest;
  }

  /// Takes a row from the top of the area, and returns its middle.
  int take_row(float height) {
    area_.low.y += scaled(height);
    return area_.low.y - scaled(height) / 2;
  }

  void paint(Area box, Colour colour) {
    box = {max(box.low, 0), min(box.high, picture_.size)};
    for (std::int64_t row = box.low.y; row < box.high.y; ++row) {
      std::fill_n(&picture_.pixels[row * picture_.size.x + box.low.x], box.size().x, colour);
    }
  }

  /// As many as have room for their labels.
  Ticks x_ticks(int width) const {
    const plotting::Axis axis(limits_.x.low, limits_.x.high, width);
    const bool has_names = options_.x.meaning == Meaning::name;
    for (int steps = has_names ? width / scaled(24) : std::clamp(width / scaled(64), 3, 10);;
         --steps) {
      Ticks ticks = ticks_for(options_.x, limits_.x, std::max(steps, 1));
      if (steps <= 1 || ticks.marks.size() < 2) return ticks;
      const double apart = axis.pixel(ticks.marks[1].value) - axis.pixel(ticks.marks[0].value);
      if (apart >= widest_label(ticks) + scaled(12)) return ticks;
    }
  }

  void draw_title() {
    if (options_.title.empty()) return;
    const Lettering title(options_.title, 17 * scale_, area_.size().x);
    title.draw(picture_, {centre(0) - title.width() / 2, take_row(26) - scaled(2)}, text_colour);
  }

  /// By the same kernels as the series, on the CPU.
  void draw_sample(const plotting::Ink& ink, const Area& box) {
    const Context cpu(Backend::cpu);
    const View all = wrap(picture_.pixels.data(), {picture_.size.y, picture_.size.x}, cpu);
    const plotting::Series level(plotting::Spacing{-2, 2}, to_stream(std::array<float, 3>{}, cpu));
    plotting::draw(level, ink, {{-1, 1}, {-1, 1}},
                   all.domain({box.low.y, box.low.x}, {box.high.y, box.high.x}));
  }

  /// In rows above the area, where it hides no data. It may take a quarter of the height.
  void draw_legend(std::span<const LegendEntry> entries) {
    const int sample = scaled(26);
    const int indent = sample + scaled(6);
    const int gap = scaled(18);
    const int room = area_.size().x;
    for (int rows_left = std::max(1, area_.size().y / 4 / scaled(20)); !entries.empty();
         --rows_left) {
      std::vector<Lettering> labels;
      int width = -gap;
      const auto rest = [&] {
        return small(fmt::format("and {} more", entries.size() - labels.size()));
      };
      for (const LegendEntry& entry : entries) {
        const bool keeps_room = rows_left == 1 && &entry != &entries.back();
        const int limit = room - (keeps_room ? gap + rest().width() : 0);
        Lettering label(entry.label, 13 * scale_, limit - indent);
        if (!labels.empty() && width + gap + indent + label.width() > limit) break;
        width += gap + indent + label.width();
        labels.push_back(std::move(label));
      }
      const bool is_cut = rows_left == 1 && labels.size() < entries.size();
      if (is_cut) width += gap + rest().width();

      glm::ivec2 at(std::max(centre(0) - width / 2, 0), take_row(20));
      for (std::size_t place = 0; place < labels.size(); ++place) {
        draw_sample(entries[place].ink,
                    {at - glm::ivec2(0, scaled(9)), at + glm::ivec2(sample, scaled(9))});
        labels[place].draw(picture_, at + glm::ivec2(indent, 0), text_colour);
        at.x += indent + labels[place].width() + gap;
      }
      if (is_cut) rest().draw(picture_, at, tick_colour);
      entries = entries.subspan(is_cut ? entries.size() : labels.size());
    }
  }

  /// Draws a tick's mark outside the area and its grid line inside. Returns its pixel.
  int draw_mark(int axis, const plotting::Axis& mapping, double value) {
    const int thickness = scaled(1);
    const int at = area_.low[axis] +
                   static_cast<int>(std::floor(mapping.pixel(value) - (thickness - 1) / 2.0));
    Area line = area_;
    line.low[axis] = at;
    line.high[axis] = at + thickness;
    if (options_.grid) paint(line, grid_colour);
    if (axis == 0) {
      paint({{at, area_.high.y}, {at + thickness, area_.high.y + scaled(5)}}, tick_colour);
    } else {
      paint({{area_.low.x - scaled(5), at}, {area_.low.x, at + thickness}}, tick_colour);
    }
    return at + thickness / 2;
  }

  void draw_x_axis(const Ticks& ticks) {
    const plotting::Axis mapping(limits_.x.low, limits_.x.high, area_.size().x);
    for (const Tick& tick : ticks.marks) {
      const Lettering label = tick_label(tick);
      const int left = draw_mark(0, mapping, tick.value) - label.width() / 2;
      const int inside = std::max(0, std::min(left, picture_.size.x - label.width() - 1));
      label.draw(picture_, {inside, area_.high.y + scaled(16)}, tick_colour);
    }
    const int footer = area_.high.y + scaled(37);
    const Lettering note = small(ticks.note);
    note.draw(picture_, {area_.high.x - note.width(), footer}, tick_colour);
    const int room = area_.size().x - note.width() - scaled(12);
    const Lettering label(options_.x.label, 14 * scale_, std::max(room, 0));
    const int left = std::min(centre(0) - label.width() / 2, area_.low.x + room - label.width());
    label.draw(picture_, {left, footer}, text_colour);
  }

  void draw_y_axis(const Ticks& ticks) {
    const plotting::Axis mapping(limits_.y.high, limits_.y.low, area_.size().y);
    for (const Tick& tick : ticks.marks) {
      const Lettering label = tick_label(tick);
      const int row = draw_mark(1, mapping, tick.value);
      label.draw(picture_, {area_.low.x - scaled(9) - label.width(), row}, tick_colour);
    }
    const Lettering label(options_.y.label, 14 * scale_, area_.size().y);
    label.draw(picture_, {scaled(18), centre(1) + label.width() / 2}, text_colour, true);
  }

  void draw_frame() {
    const Area outer{area_.low - scaled(1), area_.high + scaled(1)};
    paint({outer.low, {outer.high.x, area_.low.y}}, tick_colour);
    paint({outer.low, {area_.low.x, outer.high.y}}, tick_colour);
    paint({{outer.low.x, area_.high.y}, outer.high}, tick_colour);
    paint({{area_.high.x, outer.low.y}, outer.high}, tick_colour);
  }

  const ChartOptions& options_;
  plotting::Limits limits_;
  float scale_;
  Picture picture_;
  Area area_;
};

}  // namespace

float scale_for(glm::ivec2 size) {
  const glm::vec2 ratios = glm::vec2(size) / glm::vec2(900, 600);
  return std::max(1.0f, std::min(ratios.x, ratios.y));
}

Page draw_page(glm::ivec2 size, const ChartOptions& options, const plotting::Limits& limits,
               std::span<const LegendEntry> legend) {
  return Typesetter(size, options, limits).set(legend);
}

}  // namespace rill::viewer
