track: {straight: 26.45, block_radius: 7.0}
physics: {air_density: 1.1}
race:
  distance: 500
  skaters: 4
  body: junior
bodies:
  junior: {mass: 52}
keys:
  skating: {push: [i]}
display: {width: 1024, height: 600}
training:
  minutes: 5
road:
  training: {hidden_layers: [8], value_layers: [8], validation_races: 50}
