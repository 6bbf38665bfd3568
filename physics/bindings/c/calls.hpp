#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <shove/shove.h>
#include <shove/error.hpp>

// The rules that every C function follows, as the head of <shove/shove.h> states them.

namespace shove::c {

/// For a catch block: keeps the message of what was thrown.
shove_status failure() noexcept;

template <class Work>
shove_status guarded(Work work) noexcept {
  try {
    work();
    return SHOVE_OK;
  } catch (...) {
    return failure();
  }
}

[[noreturn]] void refuse_null(const char* name);

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return *pointer;
}

template <class T>
std::span<const T> array_of(const T* items, std::uint32_t count, const char* name) {
  if (items == nullptr && count > 0) refuse_null(name);
  return {items, count};
}

inline std::string text_of(shove_text text, const char* name) { return &required(text, name); }

inline std::filesystem::path path_of(shove_text path) {
  const std::string bytes = text_of(path, "path");
  return std::u8string(bytes.begin(), bytes.end());
}

/// A later release gives these words a meaning, which must not be lost without a word.
template <class Struct>
void check_reserved(const Struct& value, const char* name) {
  if (std::ranges::any_of(value.reserved, [](std::uint64_t word) { return word != 0; })) {
    throw Error(std::string(name) +
                ".reserved is not zero: start from the default, or use a later libshove");
  }
}

/// The C++ enum has the same values, from 0 to `last`.
template <class Enum>
Enum enum_of(std::int32_t value, Enum last, const char* name) {
  if (value < 0 || value > static_cast<std::int32_t>(last))
    throw Error(std::string(name) + " has no value " + std::to_string(value));
  return static_cast<Enum>(value);
}

template <class T>
void give(T* result, const std::type_identity_t<T>& value) {
  if (result != nullptr) *result = value;
}

template <class Items>
std::uint32_t count_of(const Items& items) {
  return static_cast<std::uint32_t>(items.size());
}

template <class Handle, class... Arguments>
shove_status create(Handle** result, Arguments... arguments) {
  return guarded([&] {
    Handle*& handle = required(result, "the result");
    handle = std::make_unique<Handle>(arguments...).release();
  });
}

/// Sets a flag for as long as it lives.
class Raised {
 public:
  explicit Raised(bool& flag) : flag_(flag) { flag_ = true; }
  Raised(const Raised&) = delete;
  Raised& operator=(const Raised&) = delete;
  ~Raised() { flag_ = false; }

 private:
  bool& flag_;
};

/// Owns the arrays that C structs point at.
class Store {
 public:
  template <class Items, class Convert>
  auto keep(const Items& items, Convert convert) {
    using Kept = decltype(convert(*items.begin()));
    if (items.empty()) return static_cast<const Kept*>(nullptr);
    auto kept = std::make_shared<std::vector<Kept>>();
    kept->reserve(items.size());
    for (const auto& item : items) kept->push_back(convert(item));
    arrays_.push_back(kept);
    return std::as_const(*kept).data();
  }

  shove_text keep(std::string text) {
    const auto kept = std::make_shared<const std::string>(std::move(text));
    arrays_.push_back(kept);
    return kept->c_str();
  }

 private:
  std::vector<std::shared_ptr<const void>> arrays_;
};

}  // namespace shove::c
