# What the two papers claim, and the rule that decides each. docs/claims.md explains the keys.
claims:
  patience:
    claim: Error falls and then flattens with patience, while training time keeps rising
    paper: settles on patiences of 45/50
    scores: composition/table2
    comparisons:
      - {score: validation_mae, of: {stop_after: middle}, over: {stop_after: lowest}, below: 1}
      - {score: validation_mae, of: {stop_after: middle}, over: {stop_after: highest}, below: 1.05}
      - {score: steps, of: {stop_after: middle}, over: {stop_after: highest}, below: 1}
  formation_energy:
    claim: iBRNet has the lowest formation-energy error
    paper: lowest of the five networks
    scores: composition/table3
    comparisons:
      - {score: test_mae, of: {model: ibrnet}, over: {model: elemnet}, below: 1}
      - {score: test_mae, of: {model: ibrnet}, over: {model: irnet}, below: 1}
      - {score: test_mae, of: {model: ibrnet}, over: {model: bnet}, below: 1}
      - &beats_brnet {score: test_mae, of: {model: ibrnet}, over: {model: brnet}, below: 1}
  gains:
    claim: Its gains over BRNet reach 13% in error and 51% in time
    paper: ratios of 0.87 and 0.49
    scores: composition/fig1
    comparisons:
      - *beats_brnet
      # The two share an architecture, so their steps stand for their times on a quiet machine.
      - &quicker {score: steps, of: {model: ibrnet}, over: {model: brnet}, below: 1}
    as_published:
      - {<<: *beats_brnet, below: 0.9, summary: best}
      - {<<: *quicker, below: 0.55, summary: best}
  other_properties:
    claim: The gains hold for other properties
    paper: lower error and time in most cases
    scores: composition/table4
    comparisons: [*beats_brnet, *quicker]
  attributes:
    claim: The gains hold with the 145 attributes
    paper: lower error and time in most cases
    scores: composition/table5
    comparisons: [*beats_brnet, *quicker]
  fractions:
    claim: Element fractions beat the 145 attributes
    paper: lower error in most cases
    scores: composition/fig3
    comparisons:
      - {score: test_mae, of: {features: fractions}, over: {features: magpie}, below: 1}
  peers:
    claim: iBRNet mostly beats Roost, CrabNet and MODNet
    paper: lower error in most cases
    scores: composition/table6
    needs: most
    comparisons:
      - {score: test_mae, of: {model: ibrnet}, over: {model: roost}, below: 1}
      - {score: test_mae, of: {model: ibrnet}, over: {model: crabnet}, below: 1}
      - {score: test_mae, of: {model: ibrnet}, over: {model: modnet}, below: 1}
  percentiles:
    claim: Its 50th and 90th percentile errors are lower
    paper: lower than ElemNet's and BRNet's
    scores: composition/table3
    comparisons:
      - {score: test_p50, of: {model: ibrnet}, over: {model: elemnet}, below: 1}
      - {score: test_p50, of: {model: ibrnet}, over: {model: brnet}, below: 1}
      - {score: test_p90, of: {model: ibrnet}, over: {model: elemnet}, below: 1}
      - {score: test_p90, of: {model: ibrnet}, over: {model: brnet}, below: 1}

  relu:
    <<: &tubes
      scores: nanotube/metrics
      among: {recipe: paper, selection: validation, nonperiodic: 0}
    claim: ReLU networks miss the period
    paper: εmax 0.45 eV
    comparisons:
      # A smooth curve through all three families leaves more than this mean error, in eV.
      - {score: test_mae, of: {model: relu}, above: 0.05}
  snake:
    <<: *tubes
    claim: Snake networks capture the period
    paper: εmax 0.2 eV
    comparisons:
      - {score: test_mae, of: {model: snake}, over: {model: relu}, below: 1}
    as_published:
      - {score: test_max, of: {model: snake}, below: 0.25, summary: best}
  sine:
    <<: *tubes
    claim: Sine networks are slightly worse, and less stable
    paper: no figure in the text
    comparisons:
      - {score: test_mae, of: {model: sine}, over: {model: snake}, above: 1}
      - {score: test_mae, of: {model: sine}, over: {model: snake}, above: 1, summary: worst}
  four_layers:
    <<: *tubes
    claim: Two Snake and two ReLU layers fit the gaps closely
    paper: εmax 0.0075 eV
    comparisons:
      - {score: test_max, of: {model: both}, over: {model: snake}, below: 1}
    as_published:
      - {score: test_max, of: {model: both}, below: 0.0094, summary: best}
  from_scratch:
    <<: *tubes
    claim: Training from scratch extrapolates badly
    paper: εmax 1.20 eV
    comparisons:
      - {score: test_max, of: {model: ml}, over: {model: ml}, over_score: known_max, above: 2}
  transfer:
    <<: *tubes
    claim: Transfer helps
    paper: εmax 0.31 eV
    comparisons:
      - {score: test_max, of: {model: trl}, over: {model: ml}, below: 1}
    as_published:
      - {score: test_max, of: {model: trl}, below: 0.39, summary: best}
  penalty:
    <<: *tubes
    claim: The penalty on negative gaps helps
    paper: εmax 0.28 eV
    comparisons:
      - {score: test_max, of: {model: phys}, over: {model: trl}, below: 1}
    as_published:
      - {score: test_max, of: {model: phys}, below: 0.35, summary: best}
  reduced_range:
    <<: *tubes
    claim: The reduced range helps
    paper: εmax 0.098 eV
    comparisons:
      - {score: test_max, of: {model: range}, over: {model: phys}, below: 1}
    as_published:
      - {score: test_max, of: {model: range}, below: 0.12, summary: best}
  width:
    <<: *tubes
    claim: Wider Snake layers help, up to 64
    paper: εmax 0.091 eV
    comparisons:
      - {score: test_max, of: {model: range, width: 64}, over: {model: range, width: 16}, below: 1}
    as_published:
      - {score: test_max, of: {model: range, width: 64}, below: 0.11, summary: best}
  nonperiodic:
    <<: *tubes
    claim: 10% of non-periodic points do little harm
    paper: no figure in the text
    among: {recipe: paper, selection: validation, model: phys, width: lowest, relu_width: lowest}
    comparisons:
      - {score: test_mae, of: {nonperiodic: 10}, over: {nonperiodic: 0}, below: 1.5}
