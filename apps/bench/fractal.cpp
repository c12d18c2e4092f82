#include "fractal.hpp"

#include "timing.hpp"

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
void time_view(const std::string& title, Location location, int limit) {
  const bool is_cpu = Context::current().backend() == Backend::cpu;
  location.iterations = limit;
  const glm::ivec2 size = is_cpu ? glm::ivec2(800, 600) : glm::ivec2(3840, 2160);
  const Precision precision = sizeof(Real) == 4 ? Precision::in_floats : Precision::in_doubles;
  Stream<Colour> plain(size.y, size.x);
  View<const Colour> picture = plain;
  const auto render = [&](Palette::Kind kind) {
    picture = plain;
    picture = render_fractal(location, {size, 1, precision, {kind}});
  };
  const PlainFractal<Real> loop(location, size);
  const auto plain_loop = [&] {
    if (!is_cpu) return run(loop, plain);
    for (std::int64_t at = 0; at < plain.size(); ++at)
      loop(plain.shape().index(at), plain.data()[at]);
  };
  race(title + ", " + std::to_string(limit) + " iterations, " + shape_text(plain.shape()),
       {{"Rill", [&] { render(Palette::classic); }, [&] { return brightness(picture); }},
        {"Rill, smooth colours", [&] { render(Palette::ocean); },
         [&] { return render(Palette::classic), brightness(picture); }},
        {is_cpu ? "plain loop, one thread" : "plain loop", plain_loop,
         [&] { return brightness(plain); }}},
       is_cpu ? 1 : 10);
}

}  // namespace

void time_fractals(const Context& context, const std::string& filter) {
  const ScopedContext scope(context);
  using Timer = void(const std::string&, Location, int);
  const auto time = [&](Timer* timer, const std::string& title, const Location& view, int limit) {
    if (title.find(filter) != std::string::npos) timer(title, view, limit);
  };
  const DecimalPoint seahorse{-0.743643887037151, 0.131825904205330};
  time(time_view<float>, "start view, float", {}, 512);
  time(time_view<double>, "start view, double", {}, 8192);
  time(time_view<double>, "seahorse 1e-4, double", {seahorse, 1e-4}, 4096);
  time(time_view<double>, "seahorse 1e-10, double", {seahorse, 1e-10}, 16384);
  time(time_view<float>, "Julia start view, float", Location::julia(), 512);
}

}  // namespace rill::bench
