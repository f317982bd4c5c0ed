#pragma once

// The definitions behind <urge/crowd.hpp>.

#include <urge/crowd/engine.ipp>
#include <urge/crowd/engine_brain.ipp>
#include <urge/crowd/engine_saving.ipp>
#include <urge/crowd/kernels.ipp>
