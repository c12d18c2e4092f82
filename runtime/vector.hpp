#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace rill {

template <class Real>
using Vec3 = glm::vec<3, Real>;

}  // namespace rill
