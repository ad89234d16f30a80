#pragma once

#include <langspan/hulls/bounds.hpp>
#include <langspan/hulls/detail/bound_table.hpp>
#include <langspan/io/codecs/features.hpp>
#include <langspan/io/codecs/join_all.hpp>

namespace langspan::io {

/// A bound says that feature `plus` less feature `minus` is at most a fraction. Features count from
/// 1, and 0 stands for zero. A difference is left out if the bounds on its features give it.
struct BoundsCodec {
  using Kind = Bounds;
  static constexpr std::string_view kind = "bounds";

  static Json save(const Bounds& bounds) {
    const Table& table = bounds.table();
    Json saved = save_options(bounds.options());
    saved["kernel"] = save_map(bounds.map());
    Json& features = saved["features"] = Json::array();
    for (std::size_t i = 0; i < table.features().size(); ++i) {
      features.push_back(save_feature(table.features()[i]));
    }

    Json& list = saved["bounds"] = Json::array();
    for (std::size_t plus = 0; plus < table.size(); ++plus) {
      for (std::size_t minus = 0; minus < table.row_size(plus); ++minus) {
        const Bound& bound = table.at(plus, minus);
        if (plus == 0 || minus == 0 || !same(bound, table.implied(plus, minus))) {
          list.push_back({{"plus", plus},
                          {"minus", minus},
                          {"most", fraction(bound.top, bound.bottom).str()},
                          {"kept", bound.kept}});
        }
      }
    }
    return saved;
  }

  static Bounds load(const Field& saved, Alphabet alphabet) {
    Table table(load_map(saved["kernel"]), load_options(saved));
    for (const Field& feature : saved["features"].items()) {
      const std::size_t next = table.size();
      feature.require(table.coordinate_of(load_feature(feature, table.map(), alphabet)) == next,
                      "lists a feature twice");
    }

    const Field list = saved["bounds"];
    for (const Field& bound : list.items()) {
      const std::size_t plus = bound["plus"].index(table.size());
      const Rational most = parse_rational(bound["most"].text());
      table.set(plus, bound["minus"].index(table.row_size(plus)),
                {numerator(most), denominator(most), bound["kept"].flag()});
    }
    list.require(table.has_examples() && table.at(0, 0).top.is_zero(), "lacks the bound on zero");

    // Row 0 and each row's first bound come before the differences that follow from them.
    for (std::size_t plus = 0; plus < table.size(); ++plus) {
      for (std::size_t minus = 0; minus < table.row_size(plus); ++minus) {
        if (table.at(plus, minus).bottom.is_zero()) {
          list.require(plus != 0 && minus != 0, "lacks a bound on a feature");
          table.set(plus, minus, table.implied(plus, minus));
        }
      }
    }
    return {std::move(alphabet), table};
  }

  static Bounds merge(std::span<const Bounds* const> shards) { return join_all(shards); }

  static Json describe(const Bounds& bounds) {
    Json described = save_options(bounds.options());
    described["kernel"] = bounds.map().kernel_name();
    described["bounds"] = bounds.rules();
    return described;
  }

 private:
  using Bound = langspan::detail::Bound;
  using Table = langspan::detail::BoundTable;

  static bool same(const Bound& first, const Bound& second) {
    return first.kept == second.kept && first.compare(second) == 0;
  }

  static Json save_options(const BoundsOptions& options) {
    Json saved{{"prefixes", options.prefixes}, {"differences", options.differences}};
    if (options.attained_within != SIZE_MAX) {
      saved["attained_within"] = options.attained_within;
    }
    return saved;
  }

  static BoundsOptions load_options(const Field& saved) {
    return {.prefixes = saved["prefixes"].flag(),
            .differences = saved["differences"].flag(),
            .attained_within =
                saved.has("attained_within") ? saved["attained_within"].whole() : SIZE_MAX};
  }
};

}  // namespace langspan::io
