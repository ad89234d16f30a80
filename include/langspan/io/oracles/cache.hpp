#pragma once

// Keeps an oracle's answers in a file: a line `1 "query"` or `0 "query"` for each.

#include <string>

#include <langspan/distributional/oracle.hpp>

namespace langspan::io {

/// The oracle, once it knows the answers in the file. It adds each new one that is confirmed. The
/// file is created if need be, and belongs to one language.
Oracle cached_oracle(const std::string& path, Oracle oracle);

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/oracles/detail/cache_impl.hpp>
#endif
