// A viewer that is left running must not grow.

#include "pixels.hpp"
#include "support/backends.hpp"

#include <rill/viewer/gl/objects.hpp>
#include <rill/viewer/model/model_view.hpp>

#include <malloc.h>

using namespace rill;
using namespace rill::test;
using namespace rill::viewer;

namespace {

/// What the process holds now. Sizes are in bytes.
struct Holdings {
  Holdings() {
    const Context context = Context::current();
    context.wait();
    context.take_peak_bytes();
    streams = context.take_peak_bytes();
    const struct mallinfo2 counts = mallinfo2();
    heap = static_cast<double>(counts.uordblks + counts.hblkhd);
    if (gl::text(GL_VENDOR).starts_with("NVIDIA")) {
      free_on_gpu = 1024.0 * gl::limit(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
    }
    // OpenGL cannot list its objects, but drivers number them from one up.
    for (GLuint name = 1; name < 100'000; ++name) {
      for (const auto is_kind : {glIsBuffer, glIsFramebuffer, glIsProgram, glIsRenderbuffer,
                                 glIsShader, &glIsTexture, glIsVertexArray}) {
        gl_objects += is_kind(name);
      }
    }
  }

  std::size_t streams = 0;
  double heap = 0;
  double free_on_gpu = 0;  ///< which CUDA's pool takes from too
  int gl_objects = 0;
};

/// Goes through a cycle of settings. Their periods differ, so they meet in many ways.
class Fidget {
 public:
  static constexpr int cycle = 1000;

  void draw_cycle() {
    for (int frame = 0; frame < cycle; ++frame) {
      if (frame % 250 == 0) open_model(frame / 250);
      if (frame % 7 == 0) view_->set_detail(detail_for(frame / 7));
      if (frame % 11 == 0) viewer_.camera.size = {24 + frame % 13, 16 + frame % 9};
      if (frame % 13 == 0) replace_image(1 + frame % 37);
      view_->look = {frame % 2 == 0, frame % 3 == 0, frame % 5 == 0, frame == 1};
      viewer_.camera.orbit({1, 0});
      viewer_.show([&](Frame& /*frame*/) { view_->update(); });
    }
  }

  Picture picture() { return viewer_.picture(); }

 private:
  void open_model(int number) {
    Mesh mesh = tetrahedron_;
    mesh.texcoords = Array<Texcoords>(mesh.triangles.size());
    std::ranges::fill(mesh.texcoords, Texcoords{{{0, 0}, {1, 0}, {0, 1}}});
    if (number == 1) mesh = {mesh.positions, {}};
    Model model(mesh);
    if (number == 2) model.set_texture({{2, 1}, {pure_red, pure_green}});
    view_ = std::make_unique<ModelView>(viewer_, std::move(model), detail_for(number));
  }

  static Detail detail_for(int number) {
    Detail detail{{Uniform{number % 3}}, std::nullopt, static_cast<Colouring>(number % 4)};
    if (number % 5 < 2) {
      detail.options.refinement = Adaptive{Criterion::tolerance, percent(2 + number % 7), 3,
                                           static_cast<Cracks>(number % 3)};
    }
    if (number % 10 == 0) detail.pixels = 1;
    if (number % 13 == 1) detail.options.creases.angle = 30;
    return detail;
  }

  void replace_image(int side) {
    image_ = std::make_unique<Drawable>(viewer_, Primitive::image);
    streamRead(image_->texture.map({side, 40}), std::vector(std::size_t{40} * side, pure_white));
  }

  Mesh tetrahedron_{Array<glm::vec3>{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}},
                    {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}}};
  Viewer viewer_{{.size = {32, 24}, .surface = Surface::none}};
  std::unique_ptr<ModelView> view_;
  std::unique_ptr<Drawable> image_;
};

}  // namespace

BACKEND_TEST("viewer: memory stays flat over 10,000 frames of changing settings") {
  Fidget fidget;
  // These fill the pools, and the driver's store of compiled shaders.
  for (int cycle = 0; cycle < 2; ++cycle) fidget.draw_cycle();
  const Holdings before;
  for (int cycle = 2; cycle < 10'000 / Fidget::cycle; ++cycle) fidget.draw_cycle();
  const Holdings after;

  CHECK(before.gl_objects > 20);
  CHECK(after.gl_objects == before.gl_objects);
  CHECK(after.streams == before.streams);
  // One allocation lost in each frame would be 256 kB at the least.
  CHECK(after.heap - before.heap < 200e3);
  // Other programs use the GPU too.
  CHECK(before.free_on_gpu - after.free_on_gpu < 64e6);
  CHECK(Blob(fidget.picture(), [](Colour colour) { return colour.r < 200; }).area > 10);
}
