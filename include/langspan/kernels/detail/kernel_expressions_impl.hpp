#pragma once

#include <langspan/core/config.hpp>
#include <langspan/kernels/kernel_expressions.hpp>
#include <langspan/maps/detail/name_syntax.hpp>

namespace langspan {

namespace detail {

class KernelParser {
 public:
  explicit KernelParser(std::string_view name) : whole_(name), rest_(name) {}

  AnyKernel parse() {
    AnyKernel kernel = sum(0);
    if (!rest_.empty()) {
      fail("has an unexpected " + quote(rest_.substr(0, 1), '\''));
    }
    return kernel;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError("kernel " + quote(whole_, '\'') + ' ' + cause);
  }

  bool take(std::string_view token) {
    const bool found = rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  AnyKernel sum(std::size_t depth) {
    kernel_nesting_limit.require(depth);
    AnyKernel kernel = product(depth);
    while (take("+")) {
      kernel = kernel.plus(product(depth));
    }
    return kernel;
  }

  AnyKernel product(std::size_t depth) {
    AnyKernel kernel = factor(depth);
    while (take("*")) {
      kernel = kernel.times(factor(depth));
    }
    return kernel;
  }

  AnyKernel factor(std::size_t depth) {
    if (const bool cosine = take("normalize("); cosine || take("(")) {
      const AnyKernel inner = sum(depth + 1);
      if (!take(")")) {
        fail("lacks a ')'");
      }
      return cosine ? inner.normalized() : inner;
    }
    const std::string_view atom = rest_.substr(0, find_unnested(rest_, "+*)"));
    rest_.remove_prefix(atom.size());
    if (atom.find_first_of("0123456789.-") == 0) {
      return AnyKernel::constant(parse_rational(atom));
    }
    return parse_feature_map(atom);
  }

  std::string_view whole_;
  std::string_view rest_;
};

}  // namespace detail

LANGSPAN_INLINE AnyKernel parse_kernel(std::string_view name) {
  kernel_name_limit.require(name.size());
  return detail::KernelParser(name).parse();
}

}  // namespace langspan
