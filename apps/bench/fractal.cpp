#include "suites.hpp"

#include <rill/kernels/fractal/fractal.hpp>
#include <rill/streams/run.hpp>

namespace rill::bench {
namespace {

/// The textbook's loop, with the classic colours.
template <class Real>
struct PlainFractal {
  using Point = glm::vec<2, Real>;

  PlainFractal(const Location& location, glm::ivec2 size)
      : pixel(location.width.to_double() / size.x),
        corner(location.centre.re.to_double() - pixel * (size.x - 1) / 2.0,
               location.centre.im.to_double() + pixel * (size.y - 1) / 2.0),
        constant(location.constant.re.to_double(), location.constant.im.to_double()),
        is_julia(location.is_julia),
        limit(location.limit()) {}

  RILL_KERNEL void operator()(Index at, Colour& colour) const {
    Point z = corner + pixel * Point(at.x, -at.y);
    const Point c = is_julia ? constant : z;
    int count = is_julia ? 1 : 2;
    for (; count < limit && z.x * z.x + z.y * z.y <= 4; ++count) {
      z = Point(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    }
    colour = Colour(glm::ivec3(3, 5, 7) * (count < limit ? count : 0), 255);
  }

  Real pixel;
  Point corner, constant;
  bool is_julia;
  int limit;
};

double brightness(const View<const Colour>& picture) {
  double sum = 0;
  for (const Colour colour : to_vector(picture)) sum += colour.r + colour.g + colour.b;
  return sum;
}

template <class Real>
void time_view(Row& row, const Location& location, glm::ivec2 size, Palette::Kind kind) {
  const Precision precision = sizeof(Real) == 4 ? Precision::in_floats : Precision::in_doubles;
  const auto render = [&](Palette palette) {
    return render_fractal(location, {size, 1, precision, palette});
  };
  row.calls = is_on_gpu() ? 10 : 1;
  row.rill(
      "in streams", [&] { render({kind}); },
      [&] { return brightness(render({Palette::classic})); });

  Stream<Colour> plain(size.y, size.x);
  const PlainFractal<Real> loop(location, size);
  const auto on_one_thread = [&] {
    for (Index at{}; at.y < size.y; ++at.y) {
      for (at.x = 0; at.x < size.x; ++at.x) loop(at, plain.data()[at.linear++]);
    }
  };
  const auto digest = [&] { return brightness(plain); };
  if (is_on_gpu()) row.peer("plain kernel", [&] { run(loop, plain); }, digest);
  if (!is_on_gpu()) row.peer("scalar loop", on_one_thread, digest);
}

}  // namespace

void time_fractals(Results& results) {
  const glm::ivec2 size = is_on_gpu() ? glm::ivec2(3840, 2160) : glm::ivec2(800, 600);
  const auto time = [&](const std::string& name, auto real, Location view, int limit,
                        Palette::Kind kind = Palette::classic) {
    view.iterations = limit;
    results.row("fractal: " + name + (sizeof real == 4 ? ", float, " : ", double, ") +
                    std::to_string(limit) + ", " + std::to_string(size.y) + "p",
                [&](Row& row) { time_view<decltype(real)>(row, view, size, kind); });
  };
  const DecimalPoint seahorse{-0.743643887037151, 0.131825904205330};
  time("start view", float{}, {}, 512);
  time("start view, smooth", float{}, {}, 512, Palette::ocean);
  time("start view", double{}, {}, 8192);
  time("seahorse 1e-4", double{}, {seahorse, 1e-4}, 4096);
  time("seahorse 1e-10", double{}, {seahorse, 1e-10}, 16384);
  time("Julia start view", float{}, Location::julia(), 512);
}

}  // namespace rill::bench
