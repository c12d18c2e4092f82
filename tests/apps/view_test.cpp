// The programs, with no display.

#include "pixels.hpp"
#include "process.hpp"
#include "shell.hpp"
#include "support/backends.hpp"

using namespace rill;
using namespace rill::test;

namespace {

/// Runs `rill COMMAND creature.ply WORDS` to its end, on the current back end.
struct Run : Process {
  Run(const std::string& command, Words words) : Process(line(command, std::move(words))) {}

  static Words line(const std::string& command, Words words) {
    words.insert(
        words.begin(),
        {built_program("rill"), command, std::filesystem::absolute("models/samples/creature.ply"),
         "--backend", std::string(backend_name(Context::current().backend()))});
    return words;
  }

  std::string file(std::string_view name) const { return read_bytes(folder / name); }

  int status = wait();
};

Picture rendered(Words options) {
  options.insert(options.end(), {"-o", "shot.PNG", "--size", "300x200", "--tolerance", "0.3%"});
  const Run run("view", options);
  REQUIRE_MESSAGE(run.status == 0, run.errors());
  return read_picture(run.folder / "shot.PNG");
}

}  // namespace

BACKEND_TEST("rill view: renders to a PNG, as its options ask") {
  const Picture plain = rendered({});
  REQUIRE(plain.size == glm::ivec2(300, 200));
  const Blob body(plain, is_bluish);
  CHECK(body.size().x > 180);
  CHECK(body.size().x < 300);
  CHECK(Blob(plain, is_orange).area == 0);
  CHECK(Blob(rendered({"--cage"}), is_orange).area > 500);
  CHECK(Blob(rendered({"--colour", "repairs"}), is_orange).area > 500);
  for (const char* option : {"--wireframe", "--flat", "--no-shadow", "--up=z"}) {
    CHECK_MESSAGE(differences(plain, rendered({option})) > 300, option);
  }
}

BACKEND_TEST("rill view: a mesh ending writes the geometry") {
  const Words options{"-o", "a.obj", "--edge-length", "3%", "--crease-angle", "40"};
  CHECK(Run("view", options).file("a.obj") == Run("subdivide", options).file("a.obj"));

  const Run drawn("view", {"-o", "a.png", "--pixels", "0.5", "--size", "300x200", "--json"});
  const Run written("view", {"-o", "a.ply", "--pixels", "0.5", "--size", "300x200", "--json"});
  const auto triangles = [](const Run& run) {
    return std::stoi(run.out().substr(run.out().find("\"triangles\":") + 12));
  };
  CHECK(triangles(drawn) > 900);
  CHECK(triangles(drawn) == triangles(written));
}

TEST_CASE("rill view: a picture is not written over the model's texture") {
  const TemporaryFolder folder;
  const auto model =
      folder.write("a.obj", "mtllib gone.mtl a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("a.mtl", "map_Kd a.png\n");
  folder.write("a.png", "painted");
  const Outcome outcome =
      Shell().rill(fmt::format("view '{}' -o '{}'", model.string(), (folder / "a.png").string()));
  CHECK(outcome.says("is also the input"));
  CHECK(read_bytes(folder / "a.png") == "painted");
}

TEST_CASE("rill view: mistakes get one line, and no file") {
  const auto check = [](const Words& words, int status, std::string_view cause) {
    const Run run("view", words);
    CHECK(run.status == status);
    CHECK_MESSAGE(run.says(cause), run.errors());
    CHECK(std::ranges::count(run.errors(), '\n') == 1);
    CHECK_FALSE(exists(run.folder / "a.png"));
  };
  check({}, 1, "use -o FILE.png");
  check({"-o", "no/a.png"}, 1, "no/a.png");
  check({"-o", "a.png", "--levels", "16"}, 1, "3,865,470,566,400 triangles");
  check({"-o", "a.png", "--size", "60000x60000", "--levels", "0"}, 1, "60000x60000");
  check({"-o", "a.jpg"}, 2, ".png");
  check({"--size", "640"}, 2, "1920x1080");
  check({"--size", "0x4"}, 2, "1920x1080");
  check({"--pixels", "nan"}, 2, "above zero");
  check({"--pixels", "1", "--levels", "2"}, 2, "excludes");
  check({"--colour", "red"}, 2, "depth");
}

BACKEND_TEST("rill devices: says how results reach GL") {
  const std::string backend(backend_name(Context::current().backend()));
  Process devices({built_program("rill"), "devices", "--json", "--backend", backend});
  REQUIRE(devices.wait() == 0);
  const std::string gl = devices.out().substr(devices.out().find("\"gl\":"));
  const bool is_shared = backend == "cuda" && gl.contains(R"("device":"NVIDIA)");
  CHECK_MESSAGE(gl.contains(is_shared ? R"("path":"shared")" : R"("path":"copy")"), gl);
}

TEST_CASE("rill: loads no GL library until it draws") {
  Process libraries({built_program("rill")}, {"LD_TRACE_LOADED_OBJECTS=1"});
  REQUIRE(libraries.wait() == 0);
  CHECK(libraries.out().contains("libc.so"));
  CHECK(!libraries.out().contains("libGL"));
}

BACKEND_TEST("examples: the wave's kernel draws a lit surface") {
  const std::string backend(backend_name(Context::current().backend()));
  Process wave({built_program("rill-wave"), "-o", "wave.png"}, {"RILL_BACKEND=" + backend});
  REQUIRE_MESSAGE(wave.wait() == 0, wave.errors());
  const Picture picture = read_picture(wave.folder / "wave.png");
  CHECK(Blob(picture, is_bluish).size().x > 800);
  CHECK(Blob(picture, [](Colour c) { return is_bluish(c) && c.b < 160; }).area > 1000);
  CHECK(Blob(picture, [](Colour c) { return is_bluish(c) && c.b > 210; }).area > 1000);
}
