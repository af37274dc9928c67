Feature: A night of tournaments

  Scenario: Organiser
    # A short Swiss, whose result is corrected afterwards
    When I choose the time zone "Europe/Berlin"
    And I hold the tournament "swiss 5 chess 5+3 every friday at 19:30 called Friday Blitz"
    Then the answer contains "19:30 Europe/Berlin"
    When I stop the weekly series
    And I change the tournament to "1 round"
    And the tournament has 2 players
    And I remove "Ben" from the tournament
    And I let "Ben" back into the tournament
    And I wait for the other bots
    And the tournament has 2 players
    And I start the tournament
    And the tournament ends
    Then "Ana" is in place 1
    When I wait for the other bots
    And I correct the result "round 1 board 1 draw"
    And I ask for the standings
    Then the answer contains "½"
    # An arena, which is called off after one game
    When I hold the tournament "arena 10 chess 3+0"
    And the tournament has 2 players
    And I start the tournament
    And I wait for the other bots
    And I wait for the other bots
    And I cancel the tournament
    # A Swiss for which the evening is too short
    And I hold the tournament "swiss 3 chess 5+3 rounds on my word"
    And the tournament has 2 players
    And I add 1 house bot to the tournament
    And I start the tournament
    And round 1 is over
    And I ask for the pairings
    Then the answer contains "bye"
    When I end the tournament after this round
    And the tournament ends

  Scenario: Ana
    When I join the tournament of "Organiser"
    And I wait for the other bots
    And I play the tournament to its end as "random"
    Then I finish in place 1
    When I wait for the other bots
    And I join the tournament of "Organiser"
    And I am paired
    And I go berserk
    And I wait for the other bots
    And I play to the end as "random"
    Then I have 2 points in the tournament
    When I wait for the other bots
    And I join the tournament of "Organiser"
    And I play the tournament to its end as "random"

  Scenario: Ben
    When I list the tournaments
    And I join the tournament of "Organiser"
    And I wait for the other bots
    And I join the tournament
    And I am paired
    And I resign
    Then I finish in place 2
    When I wait for the other bots
    And I join the tournament of "Organiser"
    And I am paired
    And I withdraw from the tournament
    And I wait for the other bots
    And I resign
    And I wait for the other bots
    And I join the tournament of "Organiser"
    And I am paired
    And I resign
    Then I finish in place 3

  Scenario: Cat
    # She holds her own, against the house
    When I hold the tournament "double round-robin chess 5+3 rounds on my word"
    And I join the tournament
    And I add 1 house bot to the tournament
    And I start the tournament
    And I am paired
    And I make 2 moves as "random"
    And I resign
    And round 1 is over
    And I pause the tournament
    And I start the next round
    Then I am refused as "illegal"
    When I resume the tournament
    And I start the next round
    And I am paired
    And I resign
    Then I finish in place 2
