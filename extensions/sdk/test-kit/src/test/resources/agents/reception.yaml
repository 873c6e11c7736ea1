instruction: You book rooms.
model: small
tools: [book, bookings, cancel_all, rate, hold]
