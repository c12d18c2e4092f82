#include <rill/viewer/plot/chart_view.hpp>

#include <cmath>

namespace rill::viewer {

ChartView::ChartView(Viewer& viewer, Chart& chart)
    : viewer_(&viewer), chart_(&chart), image_(viewer, Primitive::image) {
  viewer.moves_camera = false;
  viewer.background = {Colour(255), Colour(255)};
  // Bad limits throw here, and not in a frame.
  chart.limits();
  add_keys();
}

void ChartView::add_keys() {
  const auto on_key = [this](char key, std::string description, auto action) {
    viewer_->on_key(key, std::move(description), [=, this] {
      action();
      is_stale_ = true;
    });
  };
  const auto zoom = [this](double factor) {
    move(glm::dvec2(area_.low + area_.high) / 2.0, glm::dvec2(factor), glm::dvec2(0));
  };
  viewer_->list_gesture("Drag", "Pan");
  viewer_->list_gesture("Right drag", "Stretch");
  viewer_->list_gesture("Wheel", "Zoom; over an axis, that alone");
  on_key('R', "Back to the first view", [this] { chart_->reset(); });
  on_key('F', "Fit all the data", [this] { chart_->fit(); });
  on_key('Y', "Fit y to the data in view", [this] { chart_->fit_y(); });
  on_key('+', "Zoom in", [=] { zoom(2); });
  on_key('-', "Zoom out", [=] { zoom(0.5); });
  on_key('G', "Grid", [this] { chart_->options.grid ^= true; });
  on_key('L', "Legend", [this] { chart_->options.legend ^= true; });
  viewer_->on_keys("123456789", "Hide or show a series", [this](std::size_t place) {
    if (place < chart_->entries.size()) chart_->entries[place].visible ^= true;
    is_stale_ = true;
  });
}

void ChartView::move(glm::dvec2 about, glm::dvec2 factors, glm::dvec2 shift) {
  const glm::ivec2 size = area_.size();
  about -= area_.low;
  const glm::dvec2 low = about - (about + shift) / factors;
  const glm::dvec2 high = low + glm::dvec2(size) / factors;
  const plotting::Limits old = chart_->limits();
  const plotting::Axis across(old.x.low, old.x.high, size.x);
  const plotting::Axis down(old.y.high, old.y.low, size.y);
  // Each axis alone, since one may have reached the end of doubles' digits.
  if (factors.x != 1 || shift.x != 0) {
    is_stale_ |= chart_->set_limits({{across.value(low.x), across.value(high.x)}, old.y});
  }
  if (factors.y != 1 || shift.y != 0) {
    is_stale_ |= chart_->set_limits({chart_->limits().x, {down.value(high.y), down.value(low.y)}});
  }
}

void ChartView::follow(const Mouse& mouse) {
  // Over an axis, the wheel zooms that one alone.
  const glm::dvec2 zooms(mouse.at.x >= area_.low.x, mouse.at.y < area_.high.y);
  move(mouse.at, pow(glm::dvec2(1.25), zooms * mouse.wheel), mouse.left_drag);
  move(glm::dvec2(area_.low + area_.high) / 2.0, exp(mouse.right_drag * glm::dvec2(0.01, -0.01)),
       glm::dvec2(0));
}

void ChartView::update(const Mouse& mouse) {
  if (area_.size().x > 0) follow(mouse);
  const Shape shape(viewer_->camera.size.y, viewer_->camera.size.x);
  if (!is_stale_ && shape == image_.texture.shape()) return;
  area_ = chart_->draw(image_.texture.map(shape));
  is_stale_ = false;
}

}  // namespace rill::viewer
