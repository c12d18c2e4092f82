#include "command.hpp"
#include "progress_bar.hpp"
#include "stopwatch.hpp"

#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/models/linked_files.hpp>
#include <rill/models/output_file.hpp>
#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

Workload workload_of(const Mesh& mesh, const SubdivideOptions& options) {
  const auto faces = static_cast<double>(mesh.triangles.size());
  const auto making = [&](double triangles, double a_second) {
    return Workload{faces / 5e6 + triangles / a_second, 1.5 * sizeof(Triangle) * triangles};
  };
  if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) {
    return making(faces * std::pow(4.0, uniform->levels), 250e6);
  }

  Bounds bounds;
  double area = 0;
  for (const Triangle triangle : mesh.triangles) {
    const glm::dvec3 a = mesh.position(triangle.x);
    area += length(cross(mesh.position(triangle.y) - a, mesh.position(triangle.z) - a)) / 2;
    bounds.add(a);
  }
  const auto& adaptive = std::get<Adaptive>(options.refinement);
  const double bound = adaptive.bound.in_units(bounds.diagonal());
  const double triangles = adaptive.criterion == Criterion::edge_length
                               ? 8 * area / (bound * bound)
                               : 6 * std::pow(faces, 0.25) * bounds.diagonal() / bound;
  const double most = faces * std::pow(4.0, adaptive.max_level.value_or(Adaptive::deepest_level));
  return making(std::min(triangles, most), 8e6);
}

std::vector<std::string> not_carried_over(const MeshFile& file, const SubdivideJob& job) {
  std::vector<std::string> items = file.not_read;
  for (const Attribute& attribute : file.mesh.face_attributes) {
    if (subdivision::is_face_normal(attribute)) items.push_back("face " + attribute.name);
  }
  MeshOutline outline = outline_of(file.mesh);
  outline.has_normals |= job.options.normals;
  std::erase_if(outline.blank.face_attributes, subdivision::is_face_normal);
  std::ranges::move(not_written(outline, job.format), std::back_inserter(items));
  return items;
}

bool is_stl(MeshFormat format) {
  return format == MeshFormat::stl || format == MeshFormat::stl_ascii;
}

SavedSubdivision save_subdivided(Mesh mesh, SubdivideOptions options, const SubdivideJob& job) {
  if (is_stl(job.format) || job.format == MeshFormat::brook_text) {
    mesh = {std::move(mesh.positions), std::move(mesh.triangles)};
    options.normals = false;
  }
  ProgressBar bar(job.output);
  OutputOptions output{job.format};
  output.progress = [&](double share) { bar.set(share); };
  try {
    return subdivide_to_file(mesh, options, job.output, output);
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    throw Error(job.input.string() + ": " + error.what());
  }
}

void say_changes(const Cleaning& cleaning, nlohmann::ordered_json& json) {
  const auto add = [&](const char* key, std::int64_t count, std::string_view before,
                       std::string_view one, std::string_view many, std::string_view after = "") {
    json[key] = count;
    if (count > 0) say(fmt::format("{} {}{}", before, counted(count, one, many), after));
  };
  add("stitched_vertices", cleaning.stitched_vertices, "stitched seams by merging", "vertex",
      "vertices");
  add("degenerate_triangles", cleaning.degenerate_triangles, "dropped", "triangle", "triangles",
      " with a repeated index");
  add("duplicate_triangles", cleaning.duplicate_triangles, "dropped", "duplicate triangle",
      "duplicate triangles");
  add("flipped_triangles", cleaning.flipped_triangles, "flipped", "triangle", "triangles",
      " to make the winding consistent");
  add("unused_vertices", cleaning.unused_vertices, "dropped", "unused vertex", "unused vertices");
}

}  // namespace

Report subdivide(const SubdivideJob& job, BackendChoice backend,
                 const std::function<SubdivideOptions(const Mesh&)>& options_for) {
  Stopwatch stopwatch;
  check_writable(job.output);
  MeshFile file = read_model(job.input);
  relink_files(file.mesh.annotations, job.input, job.output);
  const std::vector<std::string> left_out = not_carried_over(file, job);
  const bool was_double = file.mesh.is_double();
  const double read_ms = stopwatch.lap();

  const Context context =
      choose_context(backend, backend ? Workload{0} : workload_of(file.mesh, job.options));
  const ScopedContext scope(context);
  const double start_ms = stopwatch.lap();
  const SubdivideOptions options = options_for ? options_for(file.mesh) : job.options;
  const SavedSubdivision result = save_subdivided(std::move(file.mesh), options, job);
  const double write_ms = result.write_time.count();
  const double subdivide_ms = stopwatch.lap() - write_ms;

  const std::int64_t vertices = result.outline.vertices;
  const std::int64_t triangles = result.outline.triangles;
  const bool is_widened = result.outline.blank.is_double() && !was_double;
  const bool is_double = result.outline.blank.is_double() && !is_stl(job.format);
  Report report{fmt::format("{}: {}, {}, level {}; subdivided on {} in {:.1f} ms\n",
                            printable(job.output.string()), counted(vertices, "vertex", "vertices"),
                            counted(triangles, "triangle", "triangles"), result.depth,
                            backend_name(context.backend()), subdivide_ms),
                {{"vertices", vertices},
                 {"triangles", triangles},
                 {"depth", result.depth},
                 {"stopped_short", result.stopped_short},
                 {"precision", is_double ? "double" : "float"},
                 {"backend", backend_name(context.backend())},
                 {"read_ms", read_ms},
                 {"start_ms", start_ms},
                 {"subdivide_ms", subdivide_ms},
                 {"write_ms", write_ms},
                 {"not_carried_over", left_out}}};

  say_changes(result.cleaning, report.json["cleaning"]);
  if (!left_out.empty()) say(fmt::format("not carried over: {}", fmt::join(left_out, "; ")));
  if (is_widened) {
    say(is_double ? "wrote double precision, since floats could not hold this result"
                  : "rounded to STL's floats, which are coarse for this result; PLY keeps doubles");
  }
  if (result.stopped_short > 0) {
    say(counted(result.stopped_short, "triangle", "triangles") +
        " stopped short at --max-level, and may not meet the criterion");
  }
  if (job.options.check) say("check passed: the result has the topology of the cleaned input");
  return report;
}

}  // namespace rill::app
