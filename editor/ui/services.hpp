#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <type_traits>
#include <typeindex>
#include <unordered_map>
#include <vector>

namespace shove::editor {

/// Keeps one object of each type that is asked for: the workbench, the camera, a panel's own state.
///
/// A type says what it needs by its reference members, or by its constructor's parameters, and is
/// given those when it is made. Needs must not form a cycle.
class Services {
 public:
  Services() = default;
  Services(const Services&) = delete;
  Services& operator=(const Services&) = delete;
  ~Services() {
    while (!made_.empty()) made_.pop_back();
  }

  /// Lets one of the services stand for an abstract base of it.
  template <class Base>
  void offer_as(std::type_identity_t<Base>& service) {
    by_type_[typeid(Base)] = &service;
  }

  /// Made on first use, unless it is abstract: see offer_as.
  template <class Service>
  Service& get() {
    if constexpr (std::same_as<Service, Services>) {
      return *this;
    } else if constexpr (std::is_abstract_v<Service>) {
      return *static_cast<Service*>(by_type_.at(typeid(Service)));
    } else {
      void*& known = by_type_[typeid(Service)];
      if (known == nullptr) known = made_.emplace_back(make<Service>()).get();
      return *static_cast<Service*>(known);
    }
  }

  /// One that is not kept. It gets the fewest arguments that it can be made from.
  template <class Type, class... Given>
  std::unique_ptr<Type> make(Given... given) {
    if constexpr (requires { Type{given...}; }) {
      return std::unique_ptr<Type>(new Type{given...});
    } else {
      return make<Type>(given..., Need<Type>{*this});
    }
  }

 private:
  /// Stands for whichever service a `Maker` takes in that place.
  template <class Maker>
  struct Need {
    Services& services;

    template <class Service>
      requires(!std::is_base_of_v<std::remove_const_t<Service>, Maker>)
    operator Service&() const {
      return services.get<std::remove_const_t<Service>>();
    }
  };

  std::unordered_map<std::type_index, void*> by_type_;
  std::vector<std::shared_ptr<void>> made_;  ///< Each after all that it needs.
};

/// A function that takes `Given`, and then whichever services it names as references.
template <class Result, class... Given>
class Wired {
 public:
  Wired() = default;
  /// From a function, or a lambda that captures nothing.
  template <class Function>
    requires requires(Function function) { +function; }
  Wired(Function function) : call_(wire(+function)) {}
  /// For one that must capture something.
  explicit Wired(std::function<Result(Services&, Given...)> call) : call_(std::move(call)) {}

  explicit operator bool() const { return call_ != nullptr; }
  Result operator()(Services& services, Given... given) const { return call_(services, given...); }

 private:
  template <class... Needs>
  static auto wire(Result (*function)(Given..., Needs&...)) {
    return [function]([[maybe_unused]] Services& services, Given... given) {
      return function(given..., services.get<std::remove_const_t<Needs>>()...);
    };
  }

  std::function<Result(Services&, Given...)> call_;
};

}  // namespace shove::editor
