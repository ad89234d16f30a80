#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace langspan {

/// Scrambles a word, one to one (the finaliser of SplitMix64).
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

/// The same on every run and machine, so it may choose samples as well as buckets.
template <std::integral Element>
constexpr std::uint64_t hash_sequence(std::span<const Element> elements) {
  std::uint64_t state = elements.size();
  for (const Element element : elements) {
    state = (state ^ (state >> 29U) ^ static_cast<std::make_unsigned_t<Element>>(element)) *
            0x9e3779b97f4a7c15U;
  }
  return mix(state);
}

/// The hash table: it numbers distinct keys 0, 1, 2… in order of arrival, and leaves it to its
/// owner to store them. `is_key(id)` says whether the key with that number is the one in hand.
class HashIndex {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  template <std::predicate<std::uint32_t> IsKey>
  [[nodiscard]] std::uint32_t find(std::uint32_t hash, IsKey is_key) const {
    return slots_[locate(hash, is_key)].id;
  }

  /// The key's number, which is the next if it is new.
  template <std::predicate<std::uint32_t> IsKey>
  std::uint32_t insert(std::uint32_t hash, IsKey is_key) {
    Slot& slot = slots_[locate(hash, is_key)];
    if (slot.id != absent) {
      return slot.id;
    }
    slot = {.id = size_++, .hash = hash};
    if (size_ > slots_.size() / 2) {
      grow();
    }
    return size_ - 1;
  }

  /// For look-ups side by side: starts to load a slot, and later gives the number that the key
  /// probably has, or `absent`.
  [[gnu::always_inline]] void prefetch(std::uint32_t hash) const {
    __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
  }
  [[nodiscard]] std::uint32_t guess(std::uint32_t hash) const {
    const Slot& slot = slots_[hash & (slots_.size() - 1)];
    return slot.hash == hash ? slot.id : absent;
  }

 private:
  struct Slot {
    std::uint32_t id = absent;
    std::uint32_t hash = 0;
  };

  template <std::predicate<std::uint32_t> IsKey>
  [[nodiscard]] std::size_t locate(std::uint32_t hash, IsKey is_key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].id != absent && (slots_[at].hash != hash || !is_key(slots_[at].id))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  void grow() {
    std::vector<Slot> larger(2 * slots_.size());
    const std::size_t mask = larger.size() - 1;
    for (const Slot& slot : slots_) {
      if (slot.id != absent) {
        std::size_t at = slot.hash & mask;
        while (larger[at].id != absent) {
          at = (at + 1) & mask;
        }
        larger[at] = slot;
      }
    }
    slots_ = std::move(larger);
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::uint32_t size_ = 0;
};

/// Numbers distinct sequences 0, 1, 2… in order of arrival, and stores them end to end.
template <std::integral Element>
class Interner {
 public:
  using Key = std::span<const Element>;
  static constexpr std::uint32_t absent = HashIndex::absent;

  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }

  /// Valid until the next `intern`.
  [[nodiscard]] Key operator[](std::size_t id) const {
    return Key(elements_).subspan(ends_[id], ends_[id + 1] - ends_[id]);
  }

  [[nodiscard]] std::uint32_t find(Key key) const {
    return index_.find(short_hash(key), [&](std::uint32_t id) { return holds(id, key); });
  }

  std::uint32_t intern(Key key) {
    const std::uint32_t id =
        index_.insert(short_hash(key), [&](std::uint32_t known) { return holds(known, key); });
    if (id == size()) {
      elements_.insert(elements_.end(), key.begin(), key.end());
      ends_.push_back(elements_.size());
    }
    return id;
  }

 private:
  /// All of a name of up to eight bytes, read without a loop whose end could be mispredicted.
  static std::uint64_t packed(Key key) {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(key.data());
    if (key.size() < 4) {
      return key.empty() ? 0
                         : bytes[0] | bytes[key.size() / 2] << 8U | bytes[key.size() - 1] << 16U;
    }
    std::uint32_t head = 0;
    std::uint32_t tail = 0;
    std::memcpy(&head, bytes, 4);
    std::memcpy(&tail, bytes + key.size() - 4, 4);
    return std::uint64_t{head} << 32U | tail;
  }

  static std::uint32_t short_hash(Key key) {
    if constexpr (sizeof(Element) == 1) {
      std::uint64_t state = key.size();
      for (; key.size() > 8; key = key.subspan(8)) {
        state = mix(state ^ packed(key.first(8)));
      }
      return static_cast<std::uint32_t>(mix(state + packed(key)));
    } else {
      return static_cast<std::uint32_t>(hash_sequence(key));
    }
  }

  [[nodiscard]] bool holds(std::uint32_t id, Key key) const {
    const Key held = (*this)[id];
    if constexpr (sizeof(Element) == 1) {
      return held.size() == key.size() &&
             (key.size() <= 8 ? packed(held) == packed(key)
                              : std::memcmp(held.data(), key.data(), key.size()) == 0);
    } else {
      // The predicate keeps short keys away from a call to memcmp.
      return std::ranges::equal(held, key, [](Element a, Element b) { return a == b; });
    }
  }

  std::vector<Element> elements_;
  std::vector<std::size_t> ends_{0};
  HashIndex index_;
};

}  // namespace langspan
