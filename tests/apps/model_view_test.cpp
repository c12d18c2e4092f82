#include "pixels.hpp"
#include "support/backends.hpp"
#include "support/files.hpp"

#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/viewer/model/kernels.hpp>
#include <rill/viewer/model/model_view.hpp>

using namespace rill;
using namespace rill::test;
using namespace rill::viewer;

namespace {

Mesh sample(const std::string& name) { return read_mesh("models/samples/" + name + ".ply").mesh; }

/// A model on a white ground with no shadow.
struct Studio {
  Studio(Model model, const Detail& detail) : view(viewer, std::move(model), detail) {
    viewer.background = {pure_white, pure_white};
    view.look.shadow = false;
  }

  Picture picture() {
    view.update();
    return viewer.picture();
  }

  /// In the colours themselves.
  Picture unlit() {
    view.surface().style.lit = false;
    return picture();
  }

  std::int64_t triangles() const { return view.summary().outline.triangles; }

  Viewer viewer{{.size = {240, 180}, .surface = Surface::none}};
  ModelView view;
};

Adaptive within(double share, Cracks cracks = Cracks::repair) {
  return {Criterion::tolerance, percent(share), std::nullopt, cracks};
}

Mesh unit_square() {
  return {Array<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, {{0, 1, 2}, {0, 2, 3}}};
}

}  // namespace

BACKEND_TEST("model view: nothing shows through a closed mesh, unless its cracks are left open") {
  Studio studio(Model(sample("creature")), {});
  // Its flank fills the picture.
  Camera& camera = studio.viewer.camera;
  camera.target = camera.centre;
  camera.distance = 0.5 * camera.radius;
  const auto holes = [&](Cracks cracks) {
    std::int64_t count = 0;
    for (const double yaw : {-0.3, 0.0, 0.3, 3.0}) {
      camera.yaw = yaw;
      studio.view.set_detail({{within(1, cracks)}, 6});
      // A crack shows the inside of the other flank, which then looks like the background.
      studio.view.surface().style.inside = pure_white;
      const Picture picture = studio.unlit();
      count += std::ssize(picture.pixels) - count_of(picture, Style().colour);
    }
    return count;
  };
  CHECK(holes(Cracks::repair) == 0);
  CHECK(holes(Cracks::leave_open) > 50);
}

BACKEND_TEST("model view: zooming far in keeps the silhouette true, with few triangles") {
  Studio studio(Model(sample("icosahedron")), {.pixels = 0.25});
  // By symmetry the limit surface is highest at this vertex, where it is level.
  const Mesh limit = subdivide(studio.view.model().drawn, {Uniform{0, true}}).mesh;
  const glm::dvec3 top = limit.position(0);
  Camera& camera = studio.viewer.camera;
  camera.yaw = 0;
  camera.pitch = -std::atan2(top.z, top.y);
  camera.target = top;
  const std::int64_t at_first = studio.triangles();

  for (const double factor : {10, 30, 30}) {
    camera.zoom(factor, top);
    const Picture fine = studio.unlit();
    CHECK(std::abs(Blob(fine, is_bluish).low.y - 90) <= 1);
    CHECK(studio.triangles() < 4 * at_first);
    studio.view.set_detail({.pixels = 0.02});
    const double coarser_by = Blob(studio.unlit(), is_bluish).area - Blob(fine, is_bluish).area;
    CHECK(std::abs(coarser_by) < 0.5 * 240);
    studio.view.set_detail({.pixels = 0.25});
  }
  camera.target += camera.radius * 100.0;
  studio.view.update();
  CHECK(studio.triangles() == 20);
}

BACKEND_TEST("model view: a frame sends no mesh to or from the host") {
  Studio studio(Model(sample("creature")), {.pixels = 0.05});
  const Picture before = studio.picture();
  const unsigned name = studio.view.surface().positions.name();
  studio.viewer.camera.zoom(0.7, studio.viewer.camera.target);
  const Tally tally;
  CHECK(Blob(studio.picture(), is_bluish).area < 0.6 * Blob(before, is_bluish).area);
  CHECK(studio.view.surface().positions.name() == name);
  const bool is_staged =
      Context::current().backend() == Backend::cuda && !studio.viewer.bridge().is_shared();
  std::int64_t bytes = 0;
  for (const Tally::Row& row : tally.rows()) {
    if (row.name.starts_with("stream") || row.name.starts_with("stage")) bytes += row.bytes;
  }
  CHECK((bytes > studio.triangles()) == is_staged);
}

BACKEND_TEST("model view: colours show each triangle's level, and the repairs") {
  Studio studio(Model(sample("creature")), {{Uniform{3}}, std::nullopt, Colouring::depth});
  const Picture uniform = studio.unlit();
  CHECK(count_of(uniform, level_colour(3)) > 2000);
  CHECK(count_of(uniform, level_colour(2)) == 0);

  studio.view.set_detail({{within(0.1)}, std::nullopt, Colouring::depth});
  for (const int level : {1, 2}) CHECK(count_of(studio.unlit(), level_colour(level)) > 50);

  const auto repairs_and_others = [&](Cracks cracks) {
    studio.view.set_detail({{within(0.1, cracks)}, std::nullopt, Colouring::repairs});
    const Picture picture = studio.unlit();
    return std::pair(count_of(picture, repair_colour(true)) > 0,
                     count_of(picture, repair_colour(false)) > 0);
  };
  CHECK(repairs_and_others(Cracks::repair) == std::pair(true, true));
  CHECK(repairs_and_others(Cracks::leave_open) == std::pair(false, true));
  CHECK(repairs_and_others(Cracks::only_repairs) == std::pair(true, false));
}

BACKEND_TEST("model view: flat shading, the cage, the shadow and creases") {
  Studio studio(Model(sample("icosahedron")), {{Uniform{0}}});
  const auto shades = [&] {
    const Picture picture = studio.picture();
    return std::ranges::count_if(std::views::iota(1, 240), [&](int column) {
      return picture.at(90, column) != picture.at(90, column - 1);
    });
  };
  CHECK(shades() > 50);
  studio.view.look.flat = true;
  CHECK(shades() < 20);

  const Picture cage_itself = studio.picture();
  studio.view.set_detail({{Uniform{3}}});
  const Blob smooth(studio.picture(), is_bluish);
  CHECK(smooth.area < 0.75 * Blob(cage_itself, is_bluish).area);
  CHECK(Blob(studio.picture(), is_orange).area == 0);
  studio.view.look.cage = true;
  CHECK(distance(Blob(studio.picture(), is_orange).size(), Blob(cage_itself, is_bluish).size()) <
        4);

  studio.view.look.cage = false;
  studio.view.set_detail({{Uniform{3}, {.angle = 30}}});
  CHECK(differences(studio.picture(), cage_itself) < 50);
  studio.view.look.shadow = true;
  CHECK(studio.picture().at(176, 120).b < 245);
  CHECK(studio.picture().at(2, 2) == pure_white);
}

BACKEND_TEST("model view: a model looks the same far away, and at any size") {
  const auto picture_of = [](glm::dvec3 offset, double scale) {
    Mesh mesh = sample("creature");
    Array<glm::dvec3> moved(mesh.vertex_count());
    for (std::size_t at = 0; at < moved.size(); ++at)
      moved[at] = mesh.position(at) * scale + offset;
    mesh.positions = moved;
    Model model(mesh);
    model.up = Up::y;
    const Adaptive in_units{Criterion::edge_length, {0.3 * scale}};
    Studio studio(model, {{in_units}});
    const SubdivideOptions options =
        options_for_original(model, studio.view.detail(), studio.viewer.camera);
    CHECK(subdivide(mesh, options).outline.triangles == studio.triangles());
    return studio.picture();
  };
  const Picture near = picture_of({}, 1);
  CHECK(Blob(near, is_bluish).size().x > 140);
  CHECK(differences(near, picture_of({5e6, -7e8, 300}, 1)) < 20);
  CHECK(differences(near, picture_of({}, 1e-60)) < 20);
}

BACKEND_TEST("model view: colours of vertices, faces and points") {
  const auto paint = [](std::vector<Attribute>& to, const auto& off, const auto& on) {
    to = {{"red", on}, {"green", off}, {"blue", off}};
  };
  const auto red_pixels = [](const Mesh& mesh, Colouring colouring = Colouring::model) {
    return count_of(Studio(Model(mesh), {{Uniform{2}}, std::nullopt, colouring}).unlit(), pure_red);
  };
  Mesh mesh = unit_square();
  paint(mesh.face_attributes, Array<std::uint8_t>{0, 0}, Array<std::uint8_t>{255, 0});
  const std::int64_t one_face = red_pixels(mesh);
  paint(mesh.vertex_attributes, Array<float>{0, 0, 0, 0}, Array<float>{1, 1, 1, 1});
  CHECK(one_face > 1000);
  CHECK(red_pixels(mesh) > 1.5 * one_face);
  CHECK(red_pixels(mesh, Colouring::plain) == 0);
  const std::int64_t of_points = red_pixels({mesh.positions, {}, {}, {}, mesh.vertex_attributes});
  CHECK(of_points > 8);
  CHECK(of_points < 200);
}

BACKEND_TEST("model view: the texture that a PLY or a material names") {
  const TemporaryFolder folder;
  Picture halves{{8, 8}, Array<Colour>(64)};
  for (int at = 0; at < 64; ++at) halves.pixels[at] = at < 32 ? pure_red : pure_blue;
  write_picture(folder / "two halves.png", halves);
  folder.write("paint.mtl", "newmtl paint\r\nmap_Kd C:\\old\\two halves.png\r\n");
  Mesh mesh = unit_square();
  mesh.vertex_attributes = {{"s", Array<float>{0, 1, 1, 0}}, {"t", Array<float>{0, 0, 1, 1}}};
  mesh.annotations = {{"two halves.png"}, {}, {}};
  write_mesh(folder / "square.ply", mesh);
  mesh.annotations = {{}, {"paint.mtl"}, {}};
  write_mesh(folder / "square.obj", mesh);

  std::vector<std::string> notes;
  for (const char* name : {"square.ply", "square.obj"}) {
    Studio studio(load_model(folder / name, notes), {{within(0.1)}});
    const Picture picture = studio.unlit();
    for (const double y : {0.3, 0.7}) {
      const glm::ivec2 pixel = studio.viewer.camera.pixel_of({0.5, y, 0});
      CHECK(picture.at(pixel.y, pixel.x) == (y > 0.5 ? pure_red : pure_blue));
    }
  }
  CHECK(notes.empty());
  folder.write("two halves.png", "not a picture");
  CHECK(load_model(folder / "square.ply", notes).texture.pixels.empty());
  CHECK(notes.size() == 1);
}

BACKEND_TEST("model view: what cannot fit keeps the scene") {
  Studio studio(Model(sample("gear")), {{Uniform{1}}});
  const Picture before = studio.picture();
  CHECK_THROWS_AS(studio.view.set_detail({{Uniform{14}, {.angle = 10}}}), SizeError);
  CHECK_THROWS_AS(ModelView(studio.viewer, Model(sample("leaf")), {{Uniform{20}}}), SizeError);
  CHECK(studio.picture() == before);
  CHECK(studio.triangles() == 4 * 2080);
}
