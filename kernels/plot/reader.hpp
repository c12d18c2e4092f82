#pragma once

#include <rill/kernels/plot/series.hpp>

namespace rill::plotting {

/// Numbers as a kernel's constant. All lanes take the same branch, which costs less than compiling
/// every kernel for each pair of types.
class Reader {
 public:
  explicit Reader(const Numbers& numbers) {
    if (const auto* spacing = std::get_if<Spacing>(&numbers)) spacing_ = *spacing;
    if (const auto* view = std::get_if<View<const float>>(&numbers)) floats_ = view->data();
    if (const auto* view = std::get_if<View<const double>>(&numbers)) doubles_ = view->data();
  }

  RILL_KERNEL double operator[](std::int64_t at) const {
    if (floats_ != nullptr) return floats_[at];
    if (doubles_ != nullptr) return doubles_[at];
    return spacing_.start + spacing_.step * static_cast<double>(at);
  }

 private:
  const float* floats_ = nullptr;
  const double* doubles_ = nullptr;
  Spacing spacing_;
};

}  // namespace rill::plotting
