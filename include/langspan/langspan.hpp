#pragma once

// Every learner but kernel PCA, which is in kernels.hpp. It needs Boost's headers and threads.
// Files are in io.hpp.

#include <langspan/baselines/hmm.hpp>
#include <langspan/baselines/pcfg.hpp>
#include <langspan/features/kernel_names.hpp>
#include <langspan/features/views.hpp>
#include <langspan/grammars.hpp>
#include <langspan/planar/bounds.hpp>
#include <langspan/planar/lattice.hpp>
#include <langspan/planar/learn.hpp>
#include <langspan/planar/merge.hpp>
#include <langspan/planar/support.hpp>
#include <langspan/planes.hpp>
