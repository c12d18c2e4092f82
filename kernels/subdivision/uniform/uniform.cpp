#include <rill/kernels/subdivision/check.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/kernels/subdivision/uniform/pieces.hpp>
#include <rill/kernels/subdivision/uniform/uniform.hpp>

#include <future>

namespace rill::subdivision {
namespace {

/// Seams are cut only for the sake of attributes, so it is the surface without them that is
/// checked.
void check_surface(const Surface& surface, const Uniform& options) {
  const Topology& topology = surface.topology;
  const Lattice lattice = Lattice(no_seams(topology)).at_level(options.levels);
  const Band whole = lattice.whole();
  const auto count = static_cast<double>(whole.triangles.size());
  require_room_to_check(count, count * sizeof(Triangle));
  const Stream<Triangle> triangles = triangles_of(topology, lattice);
  check_topology(topology.triangles, topology.fans.size(), triangles, whole.vertices.size());
}

/// Hands pieces to a writer on another thread, one at a time.
class Relay {
 public:
  explicit Relay(MeshWriter& writer) : writer_(&writer) {}

  void send(void (MeshWriter::*write)(const Mesh&), Mesh piece) {
    wait();
    pending_ = std::async(std::launch::async, [write, writer = writer_, own = std::move(piece)] {
      (writer->*write)(own);
    });
  }

  void wait() {
    if (pending_.valid()) pending_.get();
  }

 private:
  MeshWriter* writer_;
  std::future<void> pending_;
};

}  // namespace

MeshOutline uniform_outline(const Attributes& attributes, const Lattice& lattice,
                            const Points& control) {
  const Band whole = lattice.whole();
  return attributes.outline(control, whole.vertices.size(), whole.triangles.size());
}

StreamSubdivision subdivide_uniformly(const Surface& surface, const Attributes& attributes,
                                      const Lattice& coarse, const Uniform& uniform,
                                      const SubdivideOptions& options) {
  const Lattice lattice = coarse.at_level(uniform.levels);
  if (options.check) check_surface(surface, uniform);
  const Points control = surface.control_for(uniform);
  const MeshOutline outline = uniform_outline(attributes, lattice, control);
  require_room({static_cast<double>(outline.triangles), 0, 0, outline.bytes(), true});

  StreamSubdivision result{{outline, surface.cleaning, uniform.levels}, StreamMesh(outline)};
  Pieces pieces(surface, control, attributes, lattice, uniform.limit);
  pieces.make(lattice.whole(), true, true, result.mesh);
  if (options.input_faces) result.input_faces = pieces.input_faces(lattice.whole());
  if (options.marks) result.marks = lattice.marks();
  return result;
}

SavedSubdivision write_uniformly(const Mesh& mesh, const SubdivideOptions& options,
                                 const std::filesystem::path& path, MeshFormat format,
                                 const OutputOptions& output) {
  using Clock = std::chrono::steady_clock;
  const auto& uniform = std::get<Uniform>(options.refinement);
  const Surface surface = make_surface(mesh, options);
  const Attributes attributes(mesh, surface, options);
  const Lattice lattice = Lattice(attributes.seams()).at_level(uniform.levels);
  const Points control = surface.control_for(uniform);
  const MeshOutline outline = uniform_outline(attributes, lattice, control);
  MeshWriter writer(path, outline, format, output.progress);
  if (options.check) check_surface(surface, uniform);

  Pieces pieces(surface, control, attributes, lattice, uniform.limit);
  const auto start = Clock::now();
  Clock::duration making{};
  Relay relay(writer);
  for (const bool are_vertices : {true, false}) {
    for (std::int64_t row = 0; row < lattice.whole().rows.end;) {
      const auto before = Clock::now();
      const Band band = lattice.band(row, output.piece_triangles);
      StreamMesh streams(outline);
      pieces.make(band, are_vertices, !are_vertices, streams);
      Mesh piece = std::move(streams).to_host(outline);
      making += Clock::now() - before;
      relay.send(are_vertices ? &MeshWriter::write_vertices : &MeshWriter::write_triangles,
                 std::move(piece));
      row = band.rows.end;
    }
  }
  relay.wait();
  writer.commit();
  return {{outline, surface.cleaning, uniform.levels}, Clock::now() - start - making};
}

}  // namespace rill::subdivision
