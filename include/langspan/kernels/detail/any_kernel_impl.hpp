#pragma once

#include <langspan/core/config.hpp>
#include <langspan/kernels/any_kernel.hpp>
#include <langspan/kernels/detail/combine.hpp>
#include <langspan/kernels/detail/routes.hpp>
#include <langspan/maps/detail/name_syntax.hpp>

namespace langspan {

LANGSPAN_INLINE AnyKernel AnyKernel::constant(const Rational& value) {
  if (value.sign() < 0) {
    throw InputError("a kernel's constant must not be negative");
  }
  return {detail::constant_routes(value), value.str()};
}

LANGSPAN_INLINE double AnyKernel::operator()(const Text& left, const Text& right) const {
  const Corpus words = pair_of(left, right);
  const Texts both(words, wider(left, right));
  double value = 0;
  columns(both.slice(1, 1), 1).fill({both.slice(0, 1), 1, &value, 1});
  return value;
}

LANGSPAN_INLINE Rational AnyKernel::exact(const Text& left, const Text& right) const {
  const Corpus words = pair_of(left, right);
  const Texts both(words, wider(left, right));
  Rational value;
  exact_columns(both.slice(1, 1), 1)(both[0], {&value, 1});
  return value;
}

LANGSPAN_INLINE GramColumns AnyKernel::columns(const Texts& texts, std::size_t rows) const {
  GramColumns unchecked = routes_->real(texts, rows);
  return {[fill = std::move(unchecked.fill)](const GramTile& tile) {
            fill(tile);
            detail::require_finite(tile);
          },
          unchecked.cost, unchecked.least_rows};
}

LANGSPAN_INLINE ExactColumns AnyKernel::exact_columns(const Texts& texts, std::size_t rows) const {
  require_exact();
  return routes_->exact(texts, rows);
}

LANGSPAN_INLINE std::vector<double> AnyKernel::squares(const Texts& texts) const {
  std::vector<double> values = detail::squares_of(*routes_, texts);
  detail::require_finite(values);
  return values;
}

LANGSPAN_INLINE AnyKernel AnyKernel::plus(const AnyKernel& other) const {
  AnyKernel sum(detail::combine<detail::Add>(*routes_, *other.routes_),
                named(other) ? name_ + '+' + other.name_ : "", classifies_ || other.classifies_);
  if (map_ && other.map_) {
    sum.map_ = *map_ + *other.map_;
  }
  return sum;
}

LANGSPAN_INLINE AnyKernel AnyKernel::times(const AnyKernel& other) const {
  return {detail::combine<detail::Multiply>(*routes_, *other.routes_),
          named(other) ? as_factor() + '*' + other.as_factor() : "",
          classifies_ || other.classifies_};
}

LANGSPAN_INLINE AnyKernel AnyKernel::normalized() const {
  return {detail::cosine_routes(*routes_), name_.empty() ? "" : "normalize(" + name_ + ')',
          classifies_};
}

LANGSPAN_INLINE AnyKernel AnyKernel::of_map(const AnyFeatureMap& map) {
  KernelRoutes sum;
  for (const auto& part : map.parts()) {
    const KernelRoutes term = detail::routes_of(part);
    sum = sum.real ? detail::combine<detail::Add>(std::move(sum), term) : term;
  }
  AnyKernel kernel(std::move(sum), map.kernel_name(), map.traits().classifies_symbols);
  kernel.map_ = map;
  return kernel;
}

LANGSPAN_INLINE AnyKernel AnyKernel::of_pairs(detail::RealPair real,
                                              const detail::ExactPair& exact) {
  if (!real) {
    real = [exact](const Text& left, const Text& right) {
      return detail::to_double(exact(left, right));
    };
  }
  KernelRoutes routes{[real](const Texts& texts, std::size_t /*rows*/) {
    return detail::pairwise_columns(real, texts, 1000);
  }};
  if (exact) {
    routes.exact = [exact](const Texts& texts, std::size_t /*rows*/) {
      return detail::exact_pairwise_columns(exact, texts);
    };
  }
  return {std::move(routes), ""};
}

LANGSPAN_INLINE std::string AnyKernel::as_factor() const {
  return detail::find_unnested(name_, "+") == std::string::npos ? name_ : '(' + name_ + ')';
}

}  // namespace langspan
