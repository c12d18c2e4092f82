#include <rill/models/attribute.hpp>

#include <doctest/doctest.h>

TEST_CASE("attributes: names tell labels from colours") {
  const auto labels_among = [](const std::vector<std::string>& names) {
    std::vector<rill::Attribute> all{{"weight", rill::Array<float>()}};
    for (const std::string& name : names) all.push_back({name, rill::Array<std::uint8_t>()});
    std::string labels;
    for (const rill::Attribute& each : all) labels += is_label(each, all) ? each.name + ";" : "";
    return labels;
  };
  CHECK(labels_among({"Red", "diffuse_green", "alpha", "shared", "id"}) == "shared;id;");
  CHECK(labels_among({"R", "G", "B", "A", "region_a"}) == "region_a;");
  CHECK(labels_among({"a", "b"}) == "a;b;");
}

TEST_CASE("attributes: texture coordinates come in pairs") {
  std::vector<rill::Attribute> all;
  for (const char* name : {"t", "texture_V", "texture_U", "s1", "t1", "u", "speed", "tpeed",
                           "wind_u", "wind_v", "wind_w"}) {
    all.push_back({name, rill::Array<float>()});
  }
  all.push_back({"v", rill::Array<std::int32_t>()});
  CHECK(uv_pairs(all) == std::vector<std::array<std::size_t, 2>>{{2, 1}, {3, 4}});
}
