# Trains only the chances and the guess at rivals' kinds. The policy is held for the whole run.
league:
  hold_policy: 100000000
  self_every: 0
  exploiter_share: 0
  self_play_share: 0.3
  waiting_bias: 0
  temperature: 0.002
  validation_races: 20
  members: [ddqn_1, scripted, rival, full_speed, time_trial, sit_and_sprint, brake_checker, weaver,
            shover, erratic, ddqn_2, ddqn_2, ddqn_2, ddqn_2]
  bodies: [elite, elite, elite, elite, elite, elite, world_class, elite_women, club, junior]
  reuse: 3
  learner: {learning_rate: 0.001, batch: 4096, memory: 2000000, averaging: 0.1}
