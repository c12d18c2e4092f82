#pragma once

// All of Rill. Each part also has its own header, which is quicker to compile.

#include <rill/kernels/fractal/fractal.hpp>
#include <rill/kernels/heightfield/heightfield.hpp>
#include <rill/kernels/ifs/chaos_game.hpp>
#include <rill/kernels/ifs/expansion.hpp>
#include <rill/kernels/plot/draw.hpp>
#include <rill/kernels/plot/functions.hpp>
#include <rill/kernels/subdivision/animation.hpp>
#include <rill/kernels/subdivision/inspect.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/kernels/subdivision/subdivider.hpp>
#include <rill/models/mesh_file.hpp>
#include <rill/models/sheet.hpp>
#include <rill/streams/lockstep.hpp>
#include <rill/streams/reduce.hpp>
#include <rill/streams/run.hpp>
#include <rill/streams/scan.hpp>
#include <rill/streams/scatter_op.hpp>
#include <rill/streams/sort.hpp>

#include <glm/glm.hpp>
