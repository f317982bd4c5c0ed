#pragma once

// Many agents on one brain, scored a block at a time.

#include "crowd/block_source.hpp"
#include "crowd/crowd.hpp"
#include "urge.hpp"

#ifndef URGE_COMPILED
#include "implementation/crowd.hpp"
#endif
