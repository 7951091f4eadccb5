# The report's sections, and each figure's caption. A table carries its own.
sections:
  composition: The composition study
  own: Your tables
  nanotube: The nanotube study
  benchmark: Benchmarks
figures:
  composition: &composition
    fig1: iBRNet's change in test error against the baselines, by data set size.
    fig2: iBRNet's change in training time against the baselines, by data set size.
    fig3: The change in iBRNet's error and time from the 145 attributes to element fractions.
    fig4: Test error against training time. A bubble's area is the parameter count.
    fig5: Predictions against targets, and the distribution of the errors.
  own: *composition
  nanotube:
    fig1: Band gaps of the tubes, from DFTB and from accurate sources.
    fig2: ReLU, Snake and four-layer networks on the DFTB gaps.
    fig3: The transfer schemes over the extended range.
    fig4: The transfer schemes' errors against the network's width.
    fig5: The split of the DFTB tubes.
    figS1: Sine networks beside ReLU and Snake.
    figS2: The accurate tubes, and the ranges to be predicted.
    figS4: The frequencies that the Snake layers learn.
    figS5: DFTB gaps with their period broken.
    figS6: Errors against the share of non-periodic points.
  benchmark:
    fig1: The set network's test error over the best published one, and its training time.
    fig2: Test error against measured rows, with and without pre-training on DFT values.
