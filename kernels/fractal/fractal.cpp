#include <rill/kernels/fractal/fractal.hpp>

#include <future>

namespace rill {

View<const Colour> render_fractal(const Location& location, const FractalOptions& options) {
  FractalRender render(location, options);
  render.finish();
  return render.picture();
}

View<const Escape> fractal_escapes(const Location& location, const FractalOptions& options) {
  FractalRender render(location, {options.size, 1, options.precision}, true);
  render.finish();
  return render.escapes();
}

void save_fractal(const std::filesystem::path& path, const Location& location,
                  const FractalOptions& options, const std::function<void(double)>& progress) {
  using namespace std::chrono_literals;
  FractalRender render(location, options);
  const glm::ivec2 size = options.size;
  PictureWriter writer(path, size, captions_for(location));
  const int band_rows = (1 << 21) / size.x;
  const int margin = options.samples > 1 ? 1 : 0;

  // Each band is encoded while the next is rendered.
  std::future<void> encoding;
  for (int first = 0; first < size.y; first += band_rows) {
    const int end = std::min(first + band_rows, size.y);
    const int above = std::min(margin, first);
    render.take_rows({first - above, above + std::min(end + margin, size.y) - first});
    for (bool is_done = false; !is_done;) {
      is_done = render.advance(400ms);
      if (progress) progress((first + (end - first) * render.progress()) / size.y);
    }
    Array<Colour> rows(std::int64_t{end - first} * size.x);
    streamWrite(render.picture().domain({above, 0}, {above + end - first, size.x}), rows);
    if (encoding.valid()) encoding.get();
    encoding =
        std::async(std::launch::async, [&writer, band = std::move(rows)] { writer.write(band); });
  }
  encoding.get();
}

}  // namespace rill
