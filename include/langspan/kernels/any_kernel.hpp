#pragma once

#include <memory>
#include <optional>
#include <string>

#include <langspan/core/strings.hpp>
#include <langspan/kernels/detail/columns.hpp>
#include <langspan/maps/gap_weighted.hpp>
#include <langspan/maps/kernel.hpp>
#include <langspan/maps/parikh.hpp>
#include <langspan/maps/schema.hpp>
#include <langspan/maps/spectrum.hpp>
#include <langspan/maps/string_extension.hpp>
#include <langspan/maps/subsequence.hpp>
#include <langspan/maps/substrings.hpp>

namespace langspan {

/// Any feature map or kernel, or an expression over several, as a value that is cheap to copy.
class AnyKernel {
 public:
  /// An `ExactKernel`, which SPAN takes by its dual route.
  class Exact;

  template <class K>
    requires(!std::same_as<K, AnyKernel> && Kernel<K>)
  AnyKernel(const K& kernel) : AnyKernel(wrap(kernel)) {}

  /// The same value, at least 0, for every pair of strings.
  static AnyKernel constant(const Rational& value);

  /// Throws `LimitError` if the value is beyond a double's range.
  double operator()(const Text& left, const Text& right) const;

  [[nodiscard]] Rational exact(const Text& left, const Text& right) const;

  [[nodiscard]] bool is_exact() const { return static_cast<bool>(routes_->exact); }
  [[nodiscard]] Exact exactly() const;

  /// What `parse_kernel` reads; empty if any part has no name.
  [[nodiscard]] const std::string& kernel_name() const { return name_; }

  /// Set if the kernel is a plain sum of feature maps.
  [[nodiscard]] const std::optional<AnyFeatureMap>& feature_map() const { return map_; }

  /// As in `MapTraits`, of any map in the expression.
  [[nodiscard]] bool classifies_symbols() const { return classifies_; }

  /// Prepares the columns of a Gram matrix that will have about so many rows.
  [[nodiscard]] GramColumns columns(const Texts& texts, std::size_t rows) const;

  [[nodiscard]] ExactColumns exact_columns(const Texts& texts, std::size_t rows) const;

  /// Each text's value with itself.
  [[nodiscard]] std::vector<double> squares(const Texts& texts) const;

  [[nodiscard]] AnyKernel plus(const AnyKernel& other) const;

  [[nodiscard]] AnyKernel times(const AnyKernel& other) const;

  [[nodiscard]] AnyKernel normalized() const;

 private:
  AnyKernel(KernelRoutes routes, std::string name, bool classifies = false)
      : routes_(std::make_shared<const KernelRoutes>(std::move(routes))),
        name_(std::move(name)),
        classifies_(classifies) {}

  static AnyKernel of_map(const AnyFeatureMap& map);

  template <Kernel K>
  static AnyKernel wrap(const K& kernel) {
    if constexpr (FeatureMap<K>) {
      return of_map(kernel);
    } else if constexpr (std::same_as<K, Exact>) {
      return kernel.kernel_;
    } else if constexpr (RealKernel<K>) {
      return of_pairs(kernel, {});
    } else {
      return of_pairs({}, [kernel](const Text& left, const Text& right) {
        return Rational(kernel(left, right));
      });
    }
  }

  /// Either function may be empty.
  static AnyKernel of_pairs(detail::RealPair real, const detail::ExactPair& exact);

  static Corpus pair_of(WordView left, WordView right) {
    Corpus words;
    words.add(left);
    words.add(right);
    return words;
  }

  static const Alphabet& wider(const Text& left, const Text& right) {
    return left.alphabet().size() < right.alphabet().size() ? right.alphabet() : left.alphabet();
  }

  void require_exact() const {
    if (!is_exact()) {
      throw InputError("a normalised or floating-point kernel has no exact values");
    }
  }

  [[nodiscard]] bool named(const AnyKernel& other) const {
    return !name_.empty() && !other.name_.empty();
  }

  /// The name, in parentheses if it is a sum.
  [[nodiscard]] std::string as_factor() const;

  std::shared_ptr<const KernelRoutes> routes_;
  std::string name_;
  bool classifies_;
  std::optional<AnyFeatureMap> map_;
};

class AnyKernel::Exact {
 public:
  Rational operator()(const Text& left, const Text& right) const {
    return kernel_.exact(left, right);
  }
  [[nodiscard]] const std::string& kernel_name() const { return kernel_.kernel_name(); }

 private:
  friend AnyKernel;
  explicit Exact(const AnyKernel* kernel) : kernel_(*kernel) {}

  AnyKernel kernel_;
};

inline AnyKernel::Exact AnyKernel::exactly() const {
  require_exact();
  return Exact(this);
}

/// Sums of feature maps alone stay feature maps; see feature_map.hpp.
template <Kernel Left, Kernel Right>
  requires(!FeatureMap<Left> || !FeatureMap<Right>)
AnyKernel operator+(const Left& left, const Right& right) {
  return AnyKernel(left).plus(right);
}

template <Kernel Left, Kernel Right>
AnyKernel operator*(const Left& left, const Right& right) {
  return AnyKernel(left).times(right);
}

template <class T>
concept KernelFactor = std::is_arithmetic_v<T> || std::same_as<T, Rational>;

/// Scales by a number that is not negative.
template <KernelFactor Number, Kernel K>
AnyKernel operator*(const Number& factor, const K& kernel) {
  if constexpr (std::floating_point<Number>) {
    return exact_value_of(static_cast<double>(factor)) * kernel;
  } else {
    return AnyKernel::constant(factor).times(kernel);
  }
}

/// k(x, y) / √(k(x, x) k(y, y)), or 0 if either string has no features.
inline AnyKernel normalize(const AnyKernel& kernel) { return kernel.normalized(); }

template <StringLike Left, StringLike Right>
double kernel_value(const AnyKernel& kernel, Left&& left, Right&& right) {
  Alphabet alphabet(tokens_of<Left>());
  const Word first = encode(left, alphabet);
  const Word second = encode(right, alphabet);
  return kernel({first, alphabet}, {second, alphabet});
}

template <StringLike Left, StringLike Right>
Rational exact_kernel_value(const AnyKernel& kernel, Left&& left, Right&& right) {
  Alphabet alphabet(tokens_of<Left>());
  const Word first = encode(left, alphabet);
  const Word second = encode(right, alphabet);
  return kernel.exact({first, alphabet}, {second, alphabet});
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/kernels/detail/any_kernel_impl.hpp>
#endif
