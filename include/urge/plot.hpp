#pragma once

// Pictures of a brain, as SVG. It needs only the standard library.

#include "inspect/explain/explain.hpp"
#include "inspect/explain/explainer.hpp"
#include "inspect/plot/plot.hpp"
#include "urge.hpp"

#ifndef URGE_COMPILED
#include "implementation/explain.hpp"
#include "implementation/plot.hpp"
#endif
