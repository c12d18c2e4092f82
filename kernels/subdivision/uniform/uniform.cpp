#include <rill/kernels/subdivision/check.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/kernels/subdivision/uniform/pieces.hpp>
#include <rill/kernels/subdivision/uniform/uniform.hpp>

#include <future>

namespace rill::subdivision {
namespace {

/// The most that is needed beside a whole result while that is made.
double scratch_bytes(const Prepared& prepared, const MeshOutline& outline) {
  const bool has_faces = prepared.options.input_faces || prepared.attributes.needs_faces();
  const std::size_t each_triangle =
      (has_faces ? 2 * sizeof(Id) : 0) + (prepared.options.marks ? sizeof(Mark) : 0);
  const bool has_points = !prepared.attributes.fields().empty() || prepared.attributes.has_labels();
  return static_cast<double>(each_triangle * outline.triangles +
                             (has_points ? sizeof(glm::dvec3) : 0) * outline.vertices);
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

void check_surface(const Surface& surface, const Uniform& options) {
  const Topology& topology = surface.topology;
  const Lattice lattice = Lattice(no_seams(topology)).at_level(options.levels);
  const Band whole = lattice.whole();
  const auto count = static_cast<double>(whole.triangles.size());
  require_room_to_check(count, count * sizeof(Triangle));
  const Stream<Triangle> triangles = triangles_of(topology, lattice);
  check_topology(topology.triangles, topology.fans.size(), triangles, whole.vertices.size());
}

UniformJob::UniformJob(const Prepared& prepared, const Uniform& options)
    : prepared_(&prepared),
      options_(options),
      lattice_(prepared.lattice.at_level(options.levels)),
      control_(prepared.surface.control_for(options)),
      outline(prepared.attributes.outline(control_, lattice_.whole().vertices.size(),
                                          lattice_.whole().triangles.size())) {}

StreamSubdivision UniformJob::make() const {
  const auto& [context, options, surface, attributes, coarse] = *prepared_;
  if (options.check) check_surface(surface, options_);
  require_room({static_cast<double>(outline.triangles), 0, 0,
                outline.bytes() + scratch_bytes(*prepared_, outline), true});

  StreamSubdivision result{{outline, surface.cleaning, options_.levels}, StreamMesh(outline)};
  Pieces pieces(surface, control_, attributes, lattice_, options_.limit);
  pieces.make(lattice_.whole(), true, true, result.mesh);
  if (options.input_faces) result.input_faces = pieces.input_faces(lattice_.whole());
  if (options.marks) result.marks = lattice_.marks();
  return result;
}

SavedSubdivision UniformJob::write(const std::filesystem::path& path, MeshFormat format,
                                   const OutputOptions& output) const {
  using Clock = std::chrono::steady_clock;
  const auto& [context, options, surface, attributes, coarse] = *prepared_;
  MeshWriter writer(path, outline, format, output.progress);
  if (options.check) check_surface(surface, options_);

  Pieces pieces(surface, control_, attributes, lattice_, options_.limit);
  const auto start = Clock::now();
  Clock::duration making{};
  Relay relay(writer);
  for (const bool are_vertices : {true, false}) {
    for (std::int64_t row = 0; row < lattice_.whole().rows.end;) {
      const auto before = Clock::now();
      const Band band = lattice_.band(row, output.piece_triangles);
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
  return {{outline, surface.cleaning, options_.levels}, Clock::now() - start - making};
}

}  // namespace rill::subdivision
