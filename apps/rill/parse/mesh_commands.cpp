#include "options.hpp"

#include <fmt/format.h>

namespace rill::app {
namespace {

constexpr const char* input_help = "The PLY, OBJ, STL or OFF file to read";

/// The options that `subdivide` and `view` share, as they are parsed into a job.
class SubdivisionOptions {
 public:
  SubdivisionOptions(CLI::App& command, SubdivideJob& job) : command_(&command), job_(&job) {
    add_input(command, "input", input_help, job.input)->required();
    add_refinement();
    Creases& creases = job.options.creases;
    add_value(command, "--crease-angle", "Keep an edge sharp if its faces' normals differ by more",
              {"DEGREES", "an angle from 0 to 180"}, [&](std::string_view text) {
                double& degrees = creases.angle.emplace();
                return parse_number(text, degrees) && degrees >= 0 && degrees <= 180;
              });
    command.add_flag("--keep-boundary", creases.keep_boundary, "Hold open borders in place");
    command.add_flag("--normals", job.options.normals, "Write normals although the input has none");
    command.add_flag_callback(
        "--no-stitch", [&] { job.options.stitch = false; }, "Leave seams and soups unjoined");
    command.add_flag("--ascii", job.prefers_ascii, "Write PLY or STL as text");
  }

  /// Call it once all is parsed.
  void finish(bool writes_mesh) const {
    job_->options.refinement = adaptive_;
    if (levels_) job_->options.refinement = Uniform{*levels_, limit_};
    if (writes_mesh) job_->format = mesh_format_for(job_->output, job_->prefers_ascii);
  }

 private:
  CLI::Option* add_criterion(const std::string& name, const std::string& description,
                             Criterion criterion) {
    return add_value(*command_, name, description,
                     {"LENGTH", "a length above zero, such as 0.05 or 0.1%"},
                     [=, this](std::string_view text) {
                       const bool is_share = text.ends_with('%');
                       double value = 0;
                       text.remove_suffix(is_share ? 1 : 0);
                       if (!parse_positive(text, value)) return false;
                       adaptive_.criterion = criterion;
                       adaptive_.bound = is_share ? percent(value) : Length{value};
                       return true;
                     });
  }

  void add_refinement() {
    CLI::App& command = *command_;
    auto* tolerance =
        add_criterion("--tolerance", "Split until the limit surface is this near (default: 0.01%)",
                      Criterion::tolerance);
    auto* edge_length =
        add_criterion("--edge-length", "Split until no edge is longer", Criterion::edge_length);
    constexpr int deepest = Adaptive::deepest_level;
    auto* levels =
        add_whole(command, "--levels", "Split every triangle N times", 0, deepest, levels_);
    command.add_flag("--limit", limit_, "Move the vertices onto the limit surface")->needs(levels);
    auto* max_level = add_whole(command, "--max-level", "Split no triangle more than N times", 0,
                                deepest, adaptive_.max_level);
    auto* cracks = command.add_flag_callback(
        "--cracks", [this] { adaptive_.cracks = Cracks::leave_open; },
        "Leave the T-junctions open");
    auto* only_cracks = command.add_flag_callback(
        "--only-cracks", [this] { adaptive_.cracks = Cracks::only_repairs; },
        "Keep only the triangles that repair T-junctions");
    auto* check = command.add_flag("--check", job_->options.check,
                                   "Fail unless the result has the input's topology");

    levels->excludes(tolerance, edge_length, max_level, cracks, only_cracks);
    tolerance->excludes(edge_length);
    only_cracks->excludes(cracks, check);
  }

  CLI::App* command_;
  SubdivideJob* job_;
  std::optional<int> levels_;
  Adaptive adaptive_;
  bool limit_ = false;
};

constexpr const char* length_help =
    "A LENGTH is in the model's units, or a share of its diagonal if it ends in %.\n\n";

void add_appearance(CLI::App& command, ViewJob& job) {
  command.add_flag("--wireframe", job.wireframe, "Outline the triangles");
  command.add_flag("--flat", job.flat, "Shade each triangle flat");
  command.add_flag("--cage", job.cage, "Show the input's edges");
  command.add_flag_callback(
      "--no-shadow", [&] { job.shadow = false; }, "Leave out the shadow on the ground");
  add_choice(command, "--colour",
             "Use the model's colours or texture, or none; or show levels or repairs",
             colouring_names, [&](int place) { job.colouring = place; });
  add_value(command, "--up", "The axis that points up (default: a guess)", {"y|z", "y or z"},
            [&](std::string_view text) {
              job.z_is_up = text == "z";
              return text == "y" || text == "z";
            });
}

}  // namespace

void add_subdivide(CLI::App& app, Request& request) {
  CLI::App& command =
      add_command(app, request, "subdivide", "Smooth a mesh by Loop subdivision",
                  std::string(length_help) +
                      "Examples:\n"
                      "  rill subdivide creature.ply -o smooth.ply\n"
                      "  rill subdivide creature.ply -o smooth.ply --edge-length 0.5%\n"
                      "  rill subdivide creature.ply -o smooth.ply --levels 3 --limit\n"
                      "  rill subdivide part.stl -o smooth.obj --crease-angle 30 --normals");
  const auto job = std::make_shared<SubdivideJob>();
  command
      .add_option("-o,--output", job->output,
                  "The PLY, OBJ, STL or OFF file to write, or - to print BrookGPU's text")
      ->required()
      ->type_name("FILE");
  const auto shared = std::make_shared<SubdivisionOptions>(command, *job);
  command.callback([=, &request] {
    shared->finish(true);
    request.job = *job;
  });
}

void add_view(CLI::App& app, Request& request) {
  CLI::App& command =
      add_command(app, request, "view", "Show a mesh, subdivided live",
                  std::string(length_help) +
                      "Examples:\n"
                      "  rill view creature.ply\n"
                      "  rill view creature.ply --pixels 0.5 --wireframe --colour depth\n"
                      "  rill view creature.ply -o creature.png --size 1920x1080");
  const auto job = std::make_shared<ViewJob>();
  add_picture_or_mesh(command, job->output, job->size);
  const auto shared = std::make_shared<SubdivisionOptions>(command, *job);
  add_value(command, "--pixels", "Split for the camera, to this tolerance in pixels",
            {"P", "a number above zero"},
            [=](std::string_view text) { return parse_positive(text, job->pixels.emplace()); })
      ->excludes("--levels", "--tolerance", "--edge-length");
  add_appearance(command, *job);
  command.callback([=, &command, &request] {
    job->writes_mesh = is_mesh_output(command, job->output, false);
    shared->finish(job->writes_mesh);
    request.job = *job;
  });
}

void add_info(CLI::App& app, Request& request) {
  CLI::App& command =
      add_command(app, request, "info", "Show a mesh's counts, bounds, properties and defects",
                  "Example:\n  rill info creature.ply");
  const auto job = std::make_shared<InfoJob>();
  add_input(command, "file", input_help, job->file)->required();
  command.callback([=, &request] { request.job = *job; });
}

}  // namespace rill::app
