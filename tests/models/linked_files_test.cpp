#include "support/files.hpp"

#include <rill/models/linked_files.hpp>

#include <doctest/doctest.h>

namespace rill::test {
namespace {

struct Folders : TemporaryFolder {
  Folders() {
    create_directories(path() / "in/maps");
    create_directories(path() / "out/deep");
    for (const char* name : {"in/maps/oak.png", "in/old oak.mtl", "in/a.mtl", "in/b.mtl"})
      write(name, "");
  }

  Annotations relinked(Annotations annotations, const std::filesystem::path& output) const {
    relink_files(annotations, path() / "in/mesh.obj", path() / output);
    return annotations;
  }
};

TEST_CASE_FIXTURE(Folders, "linked files: names lead to the same files from another folder") {
  const Annotations names{
      {"maps/oak.png", R"(maps\oak.png)"}, {"old oak.mtl", "a.mtl b.mtl", R"(C:\work\a.mtl)"}, {}};
  CHECK(relinked(names, "out/mesh.obj") ==
        Annotations{{"../in/maps/oak.png", "../in/maps/oak.png"},
                    {"../in/old oak.mtl", "../in/a.mtl", "../in/b.mtl", "../in/a.mtl"},
                    {}});
  create_directory_symlink("out/deep", path() / "link");
  CHECK(relinked(names, "link/mesh.obj").texture_files.at(0) == "../../in/maps/oak.png");
  CHECK(relinked(names, "in/other.obj") == names);
  CHECK(relinked(names, "/dev/stdout") == names);
}

TEST_CASE_FIXTURE(Folders, "linked files: names that are absolute or lead nowhere stay") {
  const Annotations names{{path() / "in/maps/oak.png", "missing.png"}, {"long gone.mtl"}, {}};
  CHECK(relinked(names, "out/mesh.obj") == names);
}

}  // namespace
}  // namespace rill::test
