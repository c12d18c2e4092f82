#pragma once

#include <rill/viewer/plot/chart_view.hpp>

namespace rill::viewer {

/// Shows a chart until its window is closed or, given an `output`, writes that picture, which needs
/// neither a display nor OpenGL.
void plot(Chart& chart, const ViewerOptions& where = {});

/// The same for a stream of floats or doubles, against its indices.
void plot(const Numbers& y, const ViewerOptions& where = {});

/// The same against a stream or a Spacing.
void plot(const Numbers& x, const Numbers& y, const ViewerOptions& where = {});

}  // namespace rill::viewer
