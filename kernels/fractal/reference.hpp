#pragma once

#include <rill/kernels/fractal/wide.hpp>
#include <rill/models/fractal/location.hpp>

#include <chrono>
#include <memory>
#include <vector>

namespace rill::fractal {

/// An offset whose exponent is above this can be squared in plain doubles.
constexpr int least_plain_exponent = -400;

/// A point Z of a reference orbit.
struct alignas(32) ReferencePoint {
  Complex<double> z;
  /// Plain steps go on past here only if the offset's norm is at least this. Below it a jump may
  /// be possible, or the offset too small. It is infinite if the last two members are not zero.
  double least_norm;
  int exponent;  ///< that `z` lacks
  int is_last;
};

/// A run of steps in which a small offset d is close to linear: it becomes a d + b dc.
struct Jump {
  static constexpr int shortest = 4;

  Wide a, b;
  int reach;  ///< the offset's exponent must be below this
};

/// Jumps are the nodes of a binary tree, in order. This is the place of the one of `count` times
/// the shortest length that starts at point 1 + `first` times that length.
RILL_KERNEL int jump_place(int first, int count) { return 2 * first + count - 1; }

/// The orbit of a view's centre, in as many bits as that needs, and the jumps along it.
///
/// An offset that outgrows its z is rebased onto the orbit of zero. For the Mandelbrot set that
/// is the centre's orbit; for a Julia set it follows the centre's.
class Reference {
 public:
  static constexpr int most_points = 1 << 25;

  Reference(const Location& location, glm::ivec2 size);
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;
  ~Reference();

  /// Works until it is complete, which it returns, or the time has come. Throws SizeError.
  bool extend(std::chrono::steady_clock::time_point deadline);

  Wide pixel;
  int zero = 0;  ///< where the orbit of zero starts
  std::vector<ReferencePoint> points;
  std::vector<Wide> rooms;  ///< 4 - |Z|² for each
  std::vector<Jump> jumps;

 private:
  class Orbit;
  struct Run;

  void add_step(const Wide& z, const Wide& room, bool is_last);
  void add_jump(int first, int count, const Run& run);

  Location location_;
  int limit_;
  Wide radius_;  // of the view
  std::unique_ptr<Orbit> orbit_;
  std::vector<Run> runs_;  // of the steps so far, in falling powers of two
};

}  // namespace rill::fractal
