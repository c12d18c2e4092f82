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
  const Lattice lattice(no_seams(topology), options.levels);
  const Band whole = lattice.whole();
  const auto count = static_cast<double>(whole.triangles.size());
  require_room_to_check(count, count * sizeof(Triangle));
  const Stream<Triangle> triangles = triangles_of(topology, lattice);
  check_topology(topology.triangles, topology.fans.size(), triangles, whole.vertices.size());
}

void require_room_for_whole(const MeshOutline& outline, const SubdivideOptions& options) {
  const auto triangles = static_cast<double>(outline.triangles);
  const auto vertices = static_cast<double>(outline.vertices);
  const Demand demand{triangles, vertices, none,
                      outline.bytes() + (options.input_faces ? triangles * sizeof(Id) : 0), true};
  require_room(demand);
  if (Context::current().backend() == Backend::cpu) return;
  const ScopedContext on_host(Backend::cpu);
  require_room(demand);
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

Subdivision subdivide_uniformly(const Surface& surface, const Attributes& attributes,
                                const SubdivideOptions& options) {
  const auto& uniform = std::get<Uniform>(options.refinement);
  Pieces pieces(surface, attributes, uniform);
  require_room_for_whole(pieces.outline(), options);
  if (options.check) check_surface(surface, uniform);
  const Band whole = pieces.lattice().whole();
  Subdivision result{{surface.cleaning, uniform.levels, 0}, pieces.make(whole, true, true), {}};
  if (options.input_faces) result.input_faces = pieces.input_faces(whole).to_array();
  return result;
}

SavedSubdivision write_uniformly(const Surface& surface, const Attributes& attributes,
                                 const SubdivideOptions& options, const std::filesystem::path& path,
                                 MeshFormat format, const OutputOptions& output) {
  using Clock = std::chrono::steady_clock;
  const auto& uniform = std::get<Uniform>(options.refinement);
  Pieces pieces(surface, attributes, uniform);
  SavedSubdivision saved{{surface.cleaning, uniform.levels, 0}, pieces.outline()};
  MeshWriter writer(path, saved.outline, format, output.progress);
  if (options.check) check_surface(surface, uniform);

  const auto start = Clock::now();
  Clock::duration making{};
  Relay relay(writer);
  for (const bool are_vertices : {true, false}) {
    for (std::int64_t row = 0; row < pieces.lattice().whole().rows.end;) {
      const auto before = Clock::now();
      const Band band = pieces.lattice().band(row, output.piece_triangles);
      Mesh piece = pieces.make(band, are_vertices, !are_vertices);
      making += Clock::now() - before;
      relay.send(are_vertices ? &MeshWriter::write_vertices : &MeshWriter::write_triangles,
                 std::move(piece));
      row = band.rows.end;
    }
  }
  relay.wait();
  writer.commit();
  saved.write_time = Clock::now() - start - making;
  return saved;
}

}  // namespace rill::subdivision
