#include <langspan/hulls/detail/dual_plane_impl.hpp>
#include <langspan/hulls/detail/equation_impl.hpp>
#include <langspan/hulls/detail/feature_index_impl.hpp>
#include <langspan/hulls/detail/noisy_span_impl.hpp>
#include <langspan/hulls/detail/plane_impl.hpp>
#include <langspan/hulls/detail/plane_operations_impl.hpp>
#include <langspan/hulls/detail/span_impl.hpp>
#include <langspan/hulls/detail/support_impl.hpp>
