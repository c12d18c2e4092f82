#pragma once

#include <rill/runtime/compiler.hpp>

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <type_traits>

namespace rill {

template <class Real>
using Vec3 = glm::vec<3, Real>;

/// Three floats in 16 bytes: one SIMD register on a CPU and one load on a GPU. Its arithmetic
/// rounds exactly as `glm::vec3`'s does.
class alignas(16) PaddedVec3 {
 public:
  using value_type = float;

  PaddedVec3() = default;
  RILL_KERNEL PaddedVec3(float x, float y, float z) : lanes_{x, y, z, 0} {}
  RILL_KERNEL explicit PaddedVec3(const glm::vec3& v) : PaddedVec3(v.x, v.y, v.z) {}

  RILL_KERNEL float operator[](int axis) const { return lanes_[axis]; }

#ifdef __CUDA_ARCH__
  RILL_KERNEL friend PaddedVec3 operator+(const PaddedVec3& a, const PaddedVec3& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
  }
  RILL_KERNEL friend PaddedVec3 operator-(const PaddedVec3& a, const PaddedVec3& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  }
  RILL_KERNEL friend PaddedVec3 operator*(const PaddedVec3& a, const PaddedVec3& b) {
    return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
  }
  RILL_KERNEL friend PaddedVec3 operator*(float a, const PaddedVec3& b) {
    return {a * b[0], a * b[1], a * b[2]};
  }

  RILL_KERNEL friend PaddedVec3 max(const PaddedVec3& a, const PaddedVec3& b) {
    return {std::max(a[0], b[0]), std::max(a[1], b[1]), std::max(a[2], b[2])};
  }
  RILL_KERNEL friend PaddedVec3 sums(const PaddedVec3& a, const PaddedVec3& b,
                                     const PaddedVec3& c) {
    return {a[0] + a[1] + a[2], b[0] + b[1] + b[2], c[0] + c[1] + c[2]};
  }

 private:
  float lanes_[4];
#else
  RILL_KERNEL friend PaddedVec3 operator+(const PaddedVec3& a, const PaddedVec3& b) {
    return PaddedVec3(a.lanes_ + b.lanes_);
  }
  RILL_KERNEL friend PaddedVec3 operator-(const PaddedVec3& a, const PaddedVec3& b) {
    return PaddedVec3(a.lanes_ - b.lanes_);
  }
  RILL_KERNEL friend PaddedVec3 operator*(const PaddedVec3& a, const PaddedVec3& b) {
    return PaddedVec3(a.lanes_ * b.lanes_);
  }
  RILL_KERNEL friend PaddedVec3 operator*(float a, const PaddedVec3& b) {
    return PaddedVec3(a * b.lanes_);
  }

  RILL_KERNEL friend PaddedVec3 max(const PaddedVec3& a, const PaddedVec3& b) {
    return PaddedVec3(a.lanes_ < b.lanes_ ? b.lanes_ : a.lanes_);
  }
  /// The sum of each one's components.
  RILL_KERNEL friend PaddedVec3 sums(const PaddedVec3& a, const PaddedVec3& b,
                                     const PaddedVec3& c) {
    const Lanes front{a[0], b[0], a[1], b[1]};
    const Lanes back{a[2], b[2], a[3], b[3]};
    const Lanes x{front[0], front[1], c[0], c[3]};
    const Lanes y{front[2], front[3], c[1], c[3]};
    const Lanes z{back[0], back[1], c[2], c[3]};
    return PaddedVec3(x + y + z);
  }

 private:
  using Lanes = float __attribute__((vector_size(16)));
  RILL_KERNEL explicit PaddedVec3(Lanes lanes) : lanes_(lanes) {}
  Lanes lanes_;
#endif
};

RILL_KERNEL float dot(const PaddedVec3& a, const PaddedVec3& b) {
  const PaddedVec3 products = a * b;
  return products[0] + products[1] + products[2];
}

RILL_KERNEL PaddedVec3 cross(const PaddedVec3& a, const PaddedVec3& b) {
  return PaddedVec3(a[1], a[2], a[0]) * PaddedVec3(b[2], b[0], b[1]) -
         PaddedVec3(a[2], a[0], a[1]) * PaddedVec3(b[1], b[2], b[0]);
}

RILL_KERNEL glm::dvec3 sums(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
  return {a.x + a.y + a.z, b.x + b.y + b.z, c.x + c.y + c.z};
}

RILL_KERNEL glm::vec3 packed(const PaddedVec3& v) { return {v[0], v[1], v[2]}; }
RILL_KERNEL glm::dvec3 packed(const glm::dvec3& v) { return v; }

/// The quickest type to compute with for a `Vec3<Real>`. `packed` converts it back.
template <class Real>
using FastVec3 = std::conditional_t<std::is_same_v<Real, float>, PaddedVec3, Vec3<Real>>;

}  // namespace rill
