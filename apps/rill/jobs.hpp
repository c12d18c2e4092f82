#pragma once

// What a command line can ask for, and what else needs no JSON.

#include "plot_job.hpp"

#include <rill/kernels/fractal/options.hpp>
#include <rill/kernels/heightfield/options.hpp>
#include <rill/kernels/subdivision/options.hpp>
#include <rill/models/mesh_file.hpp>

#include <filesystem>

namespace rill::app {

struct DevicesJob {};

struct InfoJob {
  std::filesystem::path file;
};

struct SubdivideJob {
  std::filesystem::path input, output;
  SubdivideOptions options;
  MeshFormat format = MeshFormat::ply;
  bool prefers_ascii = false;  ///< also for what a window saves
};

/// Its output is a picture, a mesh, or none for a window.
struct ViewJob : SubdivideJob {
  bool writes_mesh = false;
  glm::ivec2 size{1280, 800};
  std::optional<double> pixels;
  bool wireframe = false, flat = false, cage = false, shadow = true;
  int colouring = 0;  ///< a place in `colouring_names`
  std::optional<bool> z_is_up;
};

inline constexpr std::array colouring_names{"model", "plain", "depth", "repairs"};

/// Its output is a picture, or none for a window. What is given overrides the file.
struct FractalJob {
  std::filesystem::path file, output;
  std::optional<DecimalPoint> centre, constant;
  std::optional<Decimal> width;
  std::optional<int> iterations, samples;
  FractalOptions options;
};

/// Goes to a picture, to a mesh, or with no output to a window.
struct SceneJob {
  std::filesystem::path output;
  std::optional<MeshFormat> mesh_format;
  bool prefers_ascii = false;  ///< also for what a window saves
  glm::ivec2 size{1280, 800};
};

struct IfsJob : SceneJob {
  std::string source;  ///< the name of a built-in system or of a file
  bool is_built_in = false;
  std::optional<std::string> system;
  std::optional<int> level;
  std::filesystem::path shape;
  std::vector<glm::dvec3> polygon;
  bool fits_shape = false;
  bool plays_chaos_game = false;
  std::int64_t points = 20'000'000;
  std::uint64_t seed = 0;
};

struct HeightfieldJob : SceneJob {
  std::filesystem::path image;  ///< none for the wave
  HeightOptions options;
  double time = 0;
  bool normals = false, wireframe = false;
};

struct Request {
  std::variant<DevicesJob, InfoJob, SubdivideJob, ViewJob, FractalJob, IfsJob, HeightfieldJob,
               PlotJob>
      job;
  std::string backend = "auto";
  bool json = false;
  bool profile = false;
};

/// Prints a line on stderr.
void say(std::string_view message);

/// "1 vertex", "1,024 vertices".
std::string counted(std::int64_t count, std::string_view one, std::string_view many);

/// Gives a request or, once it has printed the help or a mistake, the exit status.
std::variant<Request, int> parse_command_line(int count, char** arguments);

}  // namespace rill::app
