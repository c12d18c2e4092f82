#pragma once

// What the commands share. Only main.cpp parses the command line.

#include <rill/kernels/subdivision/options.hpp>
#include <rill/models/mesh_file.hpp>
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

Report devices();

Report info(const std::filesystem::path& file, BackendChoice backend);

struct SubdivideJob {
  std::filesystem::path input, output;
  SubdivideOptions options;
  MeshFormat format = MeshFormat::ply;
};

Report subdivide(const SubdivideJob& job, BackendChoice backend);

/// A rough guess, which only picks the back end.
struct Workload {
  double seconds_on_one_core;
  double result_bytes = 0;
};

/// Without a choice, the GPU if there is one and the job is long enough to repay starting it.
Context choose_context(BackendChoice backend, Workload workload);

/// Whether a path leads to where stdout goes.
bool is_stdout(const std::filesystem::path& path);

/// Prints a line on stderr.
void say(std::string_view message);

/// "1 vertex", "1,024 vertices".
std::string counted(std::int64_t count, std::string_view one, std::string_view many);

/// Reads a file and says what was odd about it.
MeshFile read_model(const std::filesystem::path& path);

}  // namespace rill::app
