training:
  races_at_once: 8
  distances: [500]
  bodies: [elite]
  replayed_races: 0
  validation_races: 2
  hidden_layers: [8]
  value_layers: [8]
  learner: {warm_up: 50, memory: 5000, batch: 16}
