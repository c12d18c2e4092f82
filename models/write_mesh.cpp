#include <rill/models/formats/faces.hpp>
#include <rill/models/formats/record_writer.hpp>
#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill {
namespace {

std::unique_ptr<formats::Encoder> make_encoder(const MeshOutline& outline, MeshFormat format) {
  if (format <= MeshFormat::ply_ascii) return formats::ply_encoder(outline, format);
  if (format == MeshFormat::obj) return formats::obj_encoder(outline);
  if (format == MeshFormat::off) return formats::off_encoder(outline);
  return formats::soup_encoder(outline, format);
}

void require_of_caller(bool condition, const char* message) {
  if (!condition) throw ArgumentError(fmt::format("MeshWriter: {}", message));
}

bool are_alike(const std::vector<Attribute>& given, const std::vector<Attribute>& blanks,
               std::size_t count) {
  return std::ranges::equal(given, blanks, [&](const Attribute& a, const Attribute& b) {
    return a.values.index() == b.values.index() && a.size() == count;
  });
}

}  // namespace

struct MeshWriter::State {
  MeshOutline outline;
  Progress progress;
  std::unique_ptr<formats::Encoder> encoder;
  formats::RecordSizes sizes;
  OutputFile file;
  formats::RecordWriter writer{file};
  std::int64_t vertices = 0, triangles = 0;  // so far
  bool is_usable = true;

  State(const std::filesystem::path& path, MeshOutline whole, MeshFormat format, Progress told)
      : outline(std::move(whole)),
        progress(std::move(told)),
        encoder(make_encoder(outline, format)),
        sizes(encoder->sizes()),
        file(path) {}

  double bytes(std::int64_t vertex_count, std::int64_t triangle_count) const {
    return static_cast<double>(vertex_count) * static_cast<double>(sizes.vertex) +
           static_cast<double>(triangle_count) * static_cast<double>(sizes.triangle);
  }

  void require_usable() const {
    require_of_caller(is_usable, "it is used after a commit or a failure");
  }

  void write(const formats::Records& records, std::int64_t count, std::int64_t& done) {
    is_usable = false;
    writer.write(records, count, [&](std::int64_t more) {
      done += more;
      const double whole = bytes(outline.vertices, outline.triangles);
      if (progress && whole > 0) progress(bytes(vertices, triangles) / whole);
    });
    is_usable = true;
  }
};

MeshWriter::MeshWriter(const std::filesystem::path& path, const MeshOutline& outline,
                       MeshFormat format, Progress progress)
    : state_(std::make_unique<State>(path, outline, format, std::move(progress))) {
  const std::string header = state_->encoder->header();
  const double bytes =
      static_cast<double>(header.size()) + state_->bytes(outline.vertices, outline.triangles);
  const bool is_exact = format == MeshFormat::ply || format == MeshFormat::ply_big_endian ||
                        format == MeshFormat::stl;
  const std::string need =
      fmt::format("{}: {} triangles would take {}{} as {}", printable(path.native()),
                  count_text(static_cast<double>(outline.triangles)), is_exact ? "" : "at least ",
                  bytes_text(bytes), format_name(format));
  try {
    if (outline.vertices > formats::most_vertices) {
      throw SizeError(fmt::format("they have {} vertices and the limit is {}",
                                  count_text(static_cast<double>(outline.vertices)),
                                  count_text(formats::most_vertices)));
    }
    state_->encoder->prepare();
  } catch (const SizeError& error) {
    throw SizeError(fmt::format("{}, but {}", need, error.what()));
  }
  state_->file.require_room(bytes, need);
  state_->file.write(header);
}

MeshWriter::~MeshWriter() = default;

void MeshWriter::write_vertices(const Mesh& piece) {
  State& state = *state_;
  const MeshOutline& whole = state.outline;
  const auto count = static_cast<std::int64_t>(piece.vertex_count());
  state.require_usable();
  if (count == 0) return;
  require_of_caller(count <= whole.vertices - state.vertices, "there are too many vertices");
  require_of_caller(piece.is_double() == whole.blank.is_double() &&
                        (!whole.has_normals || std::ssize(piece.normals) == count) &&
                        are_alike(piece.vertex_attributes, whole.blank.vertex_attributes, count),
                    "a piece's precision, normals or vertex attributes are not as outlined");
  state.write(state.encoder->vertices(piece, state.vertices), count, state.vertices);
}

void MeshWriter::write_triangles(const Mesh& piece) {
  State& state = *state_;
  const MeshOutline& whole = state.outline;
  const std::int64_t count = std::ssize(piece.triangles);
  state.require_usable();
  if (count == 0) return;
  require_of_caller(state.vertices == whole.vertices, "triangles come before the last vertex");
  require_of_caller(count <= whole.triangles - state.triangles, "there are too many triangles");
  require_of_caller((!whole.has_texcoords || std::ssize(piece.texcoords) == count) &&
                        are_alike(piece.face_attributes, whole.blank.face_attributes, count),
                    "a piece's texcoords or face attributes are not as outlined");
  state.write(state.encoder->triangles(piece, state.triangles), count, state.triangles);
}

void MeshWriter::commit() {
  State& state = *state_;
  state.require_usable();
  require_of_caller(
      state.vertices == state.outline.vertices && state.triangles == state.outline.triangles,
      "it is committed before the whole mesh is written");
  state.is_usable = false;
  state.writer.flush();
  state.file.write(state.encoder->footer());
  state.file.commit();
}

std::vector<std::string> not_written(const MeshOutline& outline, MeshFormat format) {
  return make_encoder(outline, format)->not_written();
}

void write_mesh(const std::filesystem::path& path, const Mesh& mesh, MeshFormat format,
                const Progress& progress) {
  validate_lengths(mesh);
  MeshWriter writer(path, outline_of(mesh), format, progress);
  writer.write_vertices(mesh);
  writer.write_triangles(mesh);
  writer.commit();
}

}  // namespace rill
