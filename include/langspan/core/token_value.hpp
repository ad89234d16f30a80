#pragma once

// From a symbol's name back to the user's own value.

#include <charconv>
#include <concepts>
#include <map>
#include <mutex>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>

#include <langspan/core/quote.hpp>
#include <langspan/core/utf8.hpp>

namespace langspan {

template <class T>
concept Character = std::same_as<T, char> || std::same_as<T, char32_t> ||
                    std::same_as<T, char16_t> || std::same_as<T, wchar_t>;

namespace detail {

/// What `<<` prints cannot be read back, so the values are kept under their names, for those types
/// that the program asks `token_value` for.
template <std::copy_constructible T>
class PrintedValues {
 public:
  static void remember(std::string_view name, const T& value) {
    if (Store& store = shared(); store.wanted) {
      const std::scoped_lock lock(store.mutex);
      store.values.try_emplace(std::string(name), value);
    }
  }

  static std::optional<T> find(std::string_view name) {
    Store& store = shared();
    const std::scoped_lock lock(store.mutex);
    const auto found = store.values.find(name);
    return announced && found != store.values.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  struct Store {
    bool wanted = false;
    std::mutex mutex;
    std::map<std::string, T, std::less<>> values;
  };

  static Store& shared() {
    static Store store;
    return store;
  }

  /// Instantiated only along with `find`, and set before `main` starts.
  static inline const bool announced = (shared().wanted = true);
};

template <class T>
concept Extractable =
    std::default_initializable<T> && requires(std::istream& in, T& value) { in >> value; };

template <std::copy_constructible T>
std::optional<T> read_token(std::string_view name) {
  if constexpr (std::same_as<T, std::string> || std::same_as<T, std::string_view>) {
    return T(name);
  } else if constexpr (Character<T>) {
    const auto* next = name.begin();
    const auto point = boost::locale::utf::utf_traits<char>::decode(next, name.end());
    const bool fits = static_cast<std::make_unsigned_t<T>>(point) == point;
    return fits && !name.empty() && next == name.end() ? std::optional(static_cast<T>(point))
                                                       : std::nullopt;
  } else if constexpr (std::integral<T>) {
    std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t> number = 0;
    const auto [end, error] = std::from_chars(name.begin(), name.end(), number);
    const bool fits = static_cast<decltype(number)>(static_cast<T>(number)) == number;
    return error == std::errc() && end == name.end() && fits ? std::optional(static_cast<T>(number))
                                                             : std::nullopt;
  } else {
    if (std::optional<T> printed = PrintedValues<T>::find(name)) {
      return printed;
    }
    if constexpr (Extractable<T>) {
      std::istringstream in{std::string(name)};
      T value{};
      return in >> value && in.peek() == std::char_traits<char>::eof() ? std::optional(value)
                                                                       : std::nullopt;
    } else if constexpr (std::is_enum_v<T>) {
      const auto number = read_token<std::int64_t>(name);
      return number ? std::optional(static_cast<T>(*number)) : std::nullopt;
    } else {
      return std::nullopt;
    }
  }
}

}  // namespace detail

/// The user's token that has this name. A type with a `<<` of its own needs a `>>` too, but only
/// for names that came from a file, and from no value that this program has passed in.
template <std::copy_constructible T>
T token_value(std::string_view name) {
  std::optional<T> value = detail::read_token<T>(name);
  if (!value) {
    throw InputError("the symbol " + quote(name) +
                     " is not a value of the type that the map asks "
                     "for; a type with its own << may need a >> too");
  }
  return std::move(*value);
}

}  // namespace langspan
