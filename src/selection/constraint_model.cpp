#include <langspan/selection/detail/editing_impl.hpp>
#include <langspan/selection/detail/exports_impl.hpp>
#include <langspan/selection/detail/merging_impl.hpp>
#include <langspan/selection/detail/model_impl.hpp>
