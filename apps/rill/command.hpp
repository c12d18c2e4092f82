#pragma once

// What the commands share. The command line is parsed in parse/.

#include "jobs.hpp"

#include <rill/runtime/context.hpp>

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace rill::app {

/// What a command prints on stdout: the text, or with --json the object.
struct Report {
  std::string text;
  nlohmann::ordered_json json;
};

/// The back end that was asked for, if any.
using BackendChoice = std::optional<Backend>;

Report devices(BackendChoice backend);

Report info(const std::filesystem::path& file, BackendChoice backend);

/// `options_for` gives options in place of the job's, once the input is read.
Report subdivide(const SubdivideJob& job, BackendChoice backend,
                 const std::function<SubdivideOptions(const Mesh&)>& options_for = nullptr);

// Each writes its file itself if that needs no OpenGL.
Report run_ifs(const IfsJob& job, BackendChoice backend);
Report run_heightfield(const HeightfieldJob& job, BackendChoice backend);
Report run_fractal(const FractalJob& job, BackendChoice backend);

// Loading the GL libraries would double the time that a small job takes, and a server may lack
// them. So only the program rill-visual has these, and in rill they hand the command over to it.

Report view(const ViewJob& job, BackendChoice backend);
Report explore(const FractalJob& job, BackendChoice backend);
Report plot(const PlotJob& job, BackendChoice backend);
Report show_ifs(const IfsJob& job, BackendChoice backend);
Report show_heightfield(const HeightfieldJob& job, BackendChoice backend);

/// Says what draws, and how results reach it.
Report graphics(BackendChoice backend);
Report no_graphics(const Error& cause);

/// As `main` got them.
inline char** program_arguments = nullptr;

/// A rough guess, which only picks the back end.
struct Workload {
  double seconds_on_one_core;
  double result_bytes = 0;
};

/// Without a choice, the GPU if there is one and the job is long enough to repay starting it.
Context choose_context(BackendChoice backend, Workload workload);

/// For a window, which may go on for long, the GPU if there is one.
Context choose_context(BackendChoice backend, const SceneJob& job, Workload workload);

/// Whether a path leads to where stdout goes.
bool is_stdout(const std::filesystem::path& path);

/// Throws FileError if the output is one of the inputs, by any name.
void protect_inputs(std::span<const std::filesystem::path> inputs,
                    const std::filesystem::path& output);

/// Reads a file and says what was odd about it.
MeshFile read_model(const std::filesystem::path& path);

}  // namespace rill::app
