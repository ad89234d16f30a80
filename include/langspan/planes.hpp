#pragma once

// Exact SPAN and the paper's feature maps: the part of langspan.hpp that compiles fastest.

#include <langspan/core/sample.hpp>
#include <langspan/features/gap_schemas.hpp>
#include <langspan/features/gap_weighted.hpp>
#include <langspan/features/parikh.hpp>
#include <langspan/features/spectrum.hpp>
#include <langspan/features/subsequence.hpp>
#include <langspan/planar/dual_plane.hpp>
#include <langspan/planar/plane_operations.hpp>
#include <langspan/planar/sample_size.hpp>
