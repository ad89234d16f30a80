#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <mutex>
#include <numeric>

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/support_tables.hpp>
#include <langspan/hulls/detail/unseen_symbols.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/maps/detail/to_double.hpp>
#include <langspan/maps/detail/whole_alphabet.hpp>

namespace langspan {

namespace detail {

/// Calls `visit` with each feature whose value is not zero, perhaps more than once, until it
/// returns false. Returns whether it got to the end.
inline bool all_present(const AnyFeatureMap& map, const Text& text,
                        const std::function<bool(Feature::Key)>& visit) {
  thread_local FeatureVector spare;
  FeatureVector vector = std::exchange(spare, {});  // a user's map may come back here
  map.features(text, vector);
  bool may_cancel = false;
  for (std::size_t i = 0; i < vector.size(); ++i) {
    may_cancel = may_cancel || vector.numerator(i).sign() <= 0;
  }
  Interner<std::uint32_t> ids;
  std::vector<Integer> totals(may_cancel ? vector.size() : 0);
  for (std::size_t i = 0; i < totals.size(); ++i) {
    totals[ids.intern(vector.feature(i).key())] += vector.numerator(i);
  }
  bool going = true;
  for (std::size_t i = 0; going && i < vector.size(); ++i) {
    const Feature::Key key = vector.feature(i).key();
    going = (may_cancel && totals[ids.find(key)].is_zero()) || visit(key);
  }
  spare = std::move(vector);
  return going;
}

}  // namespace detail

LANGSPAN_INLINE Support::Support(Alphabet alphabet, AnyFeatureMap map,
                                 Interner<std::uint32_t> features)
    : alphabet_(std::move(alphabet)),
      map_(std::move(map)),
      features_(std::move(features)),
      tables_(detail::support_tables(map_, alphabet_.size(), features_)) {}

LANGSPAN_INLINE bool Support::contains(WordView word) const {
  if (tables_.empty()) {
    return detail::all_present(map_, {word, alphabet_},
                               [&](Feature::Key key) { return holds(key); });
  }
  return std::ranges::all_of(tables_, [&](const detail::WordTest& test) { return test(word); });
}

LANGSPAN_INLINE std::vector<Rejection> Support::reasons(
    const Text& text, std::size_t most, const std::function<bool(Feature)>& counts) const {
  std::vector<Rejection> found;
  Interner<std::uint32_t> named;
  detail::all_present(map_, detail::within(alphabet_, text), [&](Feature::Key key) {
    if (!holds(key) && (!counts || counts(Feature(key))) && named.intern(key) == found.size()) {
      found.push_back(
          {.rule = map_.label(Feature(key), text.alphabet()) + " never occurs in the examples"});
    }
    return found.size() < most;
  });
  return found;
}

LANGSPAN_INLINE Rejection Support::why_not(WordView word) const {
  return reasons({word, alphabet_}, 1).at(0);
}

LANGSPAN_INLINE std::optional<Rejection> Support::against_unseen(const Text& text) const {
  std::vector<Rejection> found = violations(text);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

LANGSPAN_INLINE std::vector<Rejection> Support::violations(const Text& text) const {
  if (auto unseen = detail::unplaced_symbol(map_, text, alphabet_.size())) {
    return {std::move(*unseen)};
  }
  return knows(text) && contains(text) ? std::vector<Rejection>{} : reasons(text, SIZE_MAX);
}

LANGSPAN_INLINE std::optional<Rejection> Support::dead_end(const Text& prefix) const {
  if (auto unseen = detail::unplaced_symbol(map_, prefix, alphabet_.size(), Ending::open)) {
    return unseen;
  }
  try {
    auto found =
        reasons(prefix, 1, [&](Feature feature) { return detail::never_falls(map_, feature); });
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
  } catch (const InputError&) {
    return std::nullopt;  // a map may refuse a prefix and take the whole
  }
}

LANGSPAN_INLINE double Support::strangeness(const Text& text) const {
  return admits(text) ? 0 : detail::rejected_distance([&] {
    FeatureVector vector;
    map_.features(detail::within(alphabet_, text), vector);
    Interner<std::uint32_t> ids;
    std::vector<double> values(vector.size());
    for (std::size_t i = 0; i < vector.size(); ++i) {
      if (const Feature::Key key = vector.feature(i).key(); !holds(key)) {
        values[ids.intern(key)] += detail::to_double(vector.numerator(i), vector.denominator());
      }
    }
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
  });
}

LANGSPAN_INLINE std::vector<std::string> Support::allowed() const {
  std::vector<std::string> labels(features_.size());
  for (std::size_t id = 0; id < features_.size(); ++id) {
    labels[id] = label(features_[id]);
  }
  std::ranges::sort(labels);
  return labels;
}

LANGSPAN_INLINE std::optional<std::vector<std::string>> Support::forbidden(std::size_t most) const {
  std::vector<std::string> labels;
  for (std::uint32_t part = 0; part < map_.parts().size(); ++part) {
    const std::vector<Shape> shapes = shapes_of(*map_.parts()[part]);
    const auto list = [&](const Shape& shape) { return list_absent(part, shape, most, labels); };
    if (shapes.empty() || !std::ranges::all_of(shapes, list)) {
      return std::nullopt;
    }
  }
  std::ranges::sort(labels);
  return labels;
}

LANGSPAN_INLINE void Support::print(std::ostream& out) const {
  const std::string name = map_.kernel_name();
  const auto absent = forbidden(features_.size());
  out << "support of " << (name.empty() ? "a feature map" : name) << ": "
      << count_of(features_.size(), "feature") << " allowed";
  if (absent) {
    out << ", " << absent->size() << " forbidden";
  }
  out << '\n';
  for (const std::string& feature : absent ? *absent : allowed()) {
    out << (absent ? "forbidden " : "allowed ") << feature << '\n';
  }
}

LANGSPAN_INLINE std::vector<Support::Shape> Support::shapes_of(const AnyFeatureMap::Part& part) {
  std::vector<Shape> shapes;
  for (const std::size_t length : part.word_lengths()) {
    shapes.push_back({static_cast<std::uint32_t>(shapes.size()), length});
  }
  if (const auto* local = AnyFeatureMap::target<StrictlyLocal>(part)) {
    const std::size_t k = local->k();
    shapes = {{0, k}, {0, k - 1, true, false}, {0, k - 1, false, true}};
    for (std::size_t length = 0; length + 2 <= k; ++length) {
      shapes.push_back({0, length, true, true});
    }
  }
  return shapes;
}

LANGSPAN_INLINE bool Support::list_absent(std::uint32_t part, const Shape& shape, std::size_t most,
                                          std::vector<std::string>& labels) const {
  std::vector<std::uint32_t> key{part, shape.tag};
  key.insert(key.end(), shape.starts ? 1 : 0, start_mark);
  const std::size_t first = key.size();
  key.resize(first + shape.length);
  key.insert(key.end(), shape.ends ? 1 : 0, end_mark);
  for (bool more = shape.length == 0 || alphabet_.size() > 0; more && labels.size() <= most;) {
    if (!holds(key)) {
      labels.push_back(label(key));
    }
    more = false;
    for (std::size_t at = first; !more && at < first + shape.length; ++at) {
      key[at] = static_cast<Symbol>((key[at] + 1) % alphabet_.size());
      more = key[at] != 0;
    }
  }
  return labels.size() <= most;
}

LANGSPAN_INLINE Support detail::support_of(const Source& examples, const AnyFeatureMap& map) {
  Interner<std::uint32_t> features;
  std::size_t chunks = 0;
  std::mutex mutex;
  // Most strings add nothing, and checking is faster than listing.
  std::shared_ptr<const Support> so_far;
  Alphabet alphabet = scan_for(map, examples, [&](const Chunk& chunk, const WaitForTurn& wait) {
    std::unique_lock lock(mutex);
    const auto known = so_far;
    lock.unlock();
    const auto accepted = known ? verdicts(*known, chunk.strings, chunk.alphabet)
                                : std::vector<std::uint8_t>(chunk.strings.size());
    Interner<std::uint32_t> found;
    for (std::size_t i = 0; i < accepted.size(); ++i) {
      if (accepted[i] == 0) {
        all_present(map, {chunk.strings[i], chunk.alphabet}, [&](Feature::Key key) {
          support_size_limit.require(found.intern(key));
          return true;
        });
      }
    }
    wait();
    for (std::size_t id = 0; id < found.size(); ++id) {
      features.intern(found[id]);
    }
    support_size_limit.require(features.size());
    if (!accepted.empty() && std::has_single_bit(++chunks)) {
      auto grown = std::make_shared<const Support>(chunk.alphabet, map, features);
      lock.lock();
      so_far = std::move(grown);
    }
  });
  if (chunks == 0) {
    throw InputError("there are no examples to learn from");
  }
  return {std::move(alphabet), map, std::move(features)};
}

LANGSPAN_INLINE Support join(const Support& left, const Support& right) {
  if (left.map().kernel_name() != right.map().kernel_name() ||
      left.map().parts().size() != right.map().parts().size()) {
    throw InputError("supports of different feature maps cannot be joined");
  }
  Alphabet alphabet = left.alphabet();
  const Word renumbered = alphabet.absorb(right.alphabet());
  detail::require_same_vectors(left.map(), left.alphabet().size(), alphabet);
  detail::require_same_vectors(left.map(), right.alphabet().size(), alphabet);
  Interner<std::uint32_t> features = left.features();
  std::vector<std::uint32_t> key;
  for (std::size_t id = 0; id < right.features().size(); ++id) {
    key.assign(right.features()[id].begin(), right.features()[id].end());
    for (Symbol& symbol : std::span(key).subspan(2)) {
      symbol = is_mark(symbol) ? symbol : renumbered[symbol];
    }
    features.intern(key);
  }
  support_size_limit.require(features.size());
  return {std::move(alphabet), left.map(), std::move(features)};
}

}  // namespace langspan
