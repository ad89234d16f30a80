#pragma once

#include <string>
#include <string_view>

#include <langspan/kernels/any_kernel.hpp>
#include <langspan/maps/kernel_names.hpp>

namespace langspan {

inline constexpr Limit kernel_nesting_limit{
    .what = "levels of parentheses in a kernel's name", .most = 8, .advice = "use fewer"};

/// Reads what `parse_feature_map` does, and also products, constants, parentheses and
/// `normalize(…)`, as in "normalize(spectrum:3)+1/2*(1+parikh)*parikh".
AnyKernel parse_kernel(std::string_view name);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/kernels/detail/kernel_expressions_impl.hpp>
#endif
