// Prices European options by Black and Scholes's formula: a struct as a constant, an input that
// takes no memory, and two outputs.

#include <rill/streams/run.hpp>

#include <cmath>
#include <iostream>
#include <numbers>

struct Market {
  float price, rate, volatility;
};

RILL_KERNEL float normal_cdf(float x) { return std::erfc(-x / std::numbers::sqrt2_v<float>) / 2; }

RILL_KERNEL void black_scholes(Market market, float years, float strike, float& call, float& put) {
  const float spread = market.volatility * std::sqrt(years);
  const float discounted = strike * std::exp(-market.rate * years);
  const float d = std::log(market.price / discounted) / spread + spread / 2;
  call = market.price * normal_cdf(d) - discounted * normal_cdf(d - spread);
  put = call - market.price + discounted;
}

int main() {
  const Market market{.price = 100, .rate = 0.05f, .volatility = 0.2f};
  const auto strikes = rill::ramp(5, 80.0f, 130.0f);  // 80, 90, 100, 110, 120
  rill::Stream<float> calls(strikes.shape());
  rill::Stream<float> puts(strikes.shape());
  rill::run<black_scholes>(market, 2.0f, strikes, calls, puts);

  for (const float call : rill::to_vector(calls)) std::cout << "call " << call << '\n';
  for (const float put : rill::to_vector(puts)) std::cout << "put " << put << '\n';
}
