#pragma once

// Exact SPAN and the paper's feature maps: the part of langspan.hpp that compiles fastest.

#include <langspan/core/sample.hpp>
#include <langspan/hulls/dual_plane.hpp>
#include <langspan/hulls/plane_operations.hpp>
#include <langspan/hulls/sample_size.hpp>
#include <langspan/maps/gap_schemas.hpp>
#include <langspan/maps/gap_weighted.hpp>
#include <langspan/maps/parikh.hpp>
#include <langspan/maps/spectrum.hpp>
#include <langspan/maps/subsequence.hpp>
