#include "meshes.hpp"
#include "oracle.hpp"
#include "support/backends.hpp"
#include "support/files.hpp"

using namespace rill;
using namespace rill::test;
namespace fs = std::filesystem;

namespace {

struct Stopped {};

void check_same_bytes(const Mesh& mesh, const SubdivideOptions& options,
                      std::initializer_list<MeshFormat> formats,
                      std::initializer_list<std::int64_t> piece_sizes) {
  CAPTURE(mode_name(options));
  const TemporaryFolder folder;
  const Subdivision whole = subdivide(mesh, options);
  for (const MeshFormat format : formats) {
    CAPTURE(std::string(format_name(format)));
    write_mesh(folder / "result", whole.mesh, format);
    const std::string expected = read_bytes(folder / "result");
    for (const std::int64_t piece : piece_sizes) {
      CAPTURE(piece);
      fs::remove(folder / "result");
      const SavedSubdivision saved = subdivide_to_file(
          mesh, options, folder / "result", {.format = format, .piece_triangles = piece});
      const bool has_same_bytes = read_bytes(folder / "result") == expected;
      CHECK(has_same_bytes);
      CHECK(saved.outline.vertices == whole.mesh.vertex_count());
      CHECK(saved.outline.triangles == whole.mesh.triangles.size());
      CHECK(saved.depth == whole.depth);
      CHECK(saved.cleaning.stitched_vertices == whole.cleaning.stitched_vertices);
    }
  }
}

SubdivideOptions with_sharp_normals(const Uniform& uniform) {
  return {.refinement = uniform, .creases = {.edges = {{0, 2}}}, .normals = true};
}

std::int64_t files_in(const TemporaryFolder& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

}  // namespace

BACKEND_TEST("to a file: every format has the bytes of the result in memory") {
  using enum MeshFormat;
  const auto formats = {ply, ply_big_endian, ply_ascii, obj, stl, stl_ascii, off, brook_text};
  check_same_bytes(in_double(bipyramid(5)), {Uniform{2}}, formats, {1, 50, 1 << 20});
  check_same_bytes(seamed_bipyramid(5), with_sharp_normals({3, true}), formats, {100});
  for (const SubdivideOptions& options : every_mode(soiled(seamed_bipyramid(5), true), 2)) {
    check_same_bytes(soiled(seamed_bipyramid(5), true), options, {ply}, {7});
  }
  check_same_bytes(sample_mesh("leaf"), {.refinement = Uniform{2}, .check = true}, {ply}, {100});
}

BACKEND_TEST("to a file: pieces may be smaller than one face's triangles") {
  using enum MeshFormat;
  check_same_bytes(seamed_bipyramid(3), with_sharp_normals({5}), {ply, obj, stl}, {100, 1500});
  check_same_bytes(seamed_bipyramid(3), with_sharp_normals({6, true}), {ply}, {1000});
  check_same_bytes(case_mesh("tetrahedron_with_fin"), {Uniform{6}}, {ply, off}, {300});
  check_same_bytes(decorated(sliver_fan(2)), {Uniform{7, true}}, {ply}, {500, 5000});
  check_same_bytes(bipyramid(3), {Uniform{7}}, {ply, stl}, {3000});
}

BACKEND_TEST("to a file: progress only rises, and may stop the job at any time") {
  const Mesh mesh = bipyramid(5);
  for (const SubdivideOptions& options : {SubdivideOptions{Uniform{5}}, SubdivideOptions{}}) {
    CAPTURE(mode_name(options));
    const TemporaryFolder folder;
    const auto run = [&](const Progress& progress) {
      subdivide_to_file(mesh, options, folder / "result.ply",
                        {.progress = progress, .piece_triangles = 500});
    };
    std::vector<double> shares;
    run([&](double share) { shares.push_back(share); });
    REQUIRE_FALSE(shares.empty());
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.front() >= 0);
    CHECK(shares.back() == doctest::Approx(1));

    for (const double last : {shares.front(), shares[shares.size() / 2] - 1e-9}) {
      const auto stop = [&](double share) {
        if (share >= last) throw Stopped();
      };
      fs::remove(folder / "result.ply");
      CHECK_THROWS_AS(run(stop), Stopped);
      CHECK(files_in(folder) == 0);
      folder.write("result.ply", "older");
      CHECK_THROWS_AS(run(stop), Stopped);
      CHECK(files_in(folder) == 1);
      CHECK(read_bytes(folder / "result.ply") == "older");
    }
  }
}

BACKEND_TEST("to a file: an impossible size is refused before any work") {
  const TemporaryFolder folder;
  const auto stop = [](double share) {
    if (share > 0) throw Stopped();
  };
  const auto run = [&](const Mesh& mesh, int levels, std::string_view name) {
    subdivide_to_file(mesh, {Uniform{levels}}, folder / name, {.progress = stop});
  };
  CHECK_THROWS_WITH_AS(run(bipyramid(10), 14, "result.stl"), doctest::Contains("5,368,709,120"),
                       SizeError);
  CHECK_THROWS_WITH_AS(run(bipyramid(4), 20, "result.ply"), doctest::Contains("8,796,093,022,208"),
                       SizeError);
  CHECK_THROWS_AS(run(bipyramid(4), 1, "missing/result.ply"), FileError);
  CHECK(files_in(folder) == 0);
}

BACKEND_TEST("to a file: memory follows the piece, not the result") {
  const TemporaryFolder folder;
  const Context context = Context::current();
  const auto check_peak = [&](const Mesh& mesh, const SubdivideOptions& options) {
    CAPTURE(mode_name(options));
    context.take_peak_bytes();
    const std::size_t held = context.take_peak_bytes();
    subdivide_to_file(mesh, options, folder / "result.ply", {.piece_triangles = 1 << 14});
    CHECK(context.take_peak_bytes() - held < fs::file_size(folder / "result.ply") / 4);
  };
  check_peak(sliver_fan(2), {Uniform{10}});
  check_peak(seamed_bipyramid(100), with_sharp_normals({6, true}));
}
