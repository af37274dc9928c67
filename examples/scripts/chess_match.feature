Feature: A chess match, and a spectator

  Scenario: White
    When I challenge "Black" to "chess 5+3 white"
    And a game starts
    And I wait for the other bots
    And I say "good luck"
    And I send an illegal action
    And I move "e4"
    And I ask for a takeback
    And I move "f3"
    And I offer a draw
    And I wait for the other bots
    And I ask for the moves
    And I ask for the FEN
    And I ask for the PGN
    And I move "g4"
    Then I lose
    When I export my game
    Then the answer contains "Qh4#"
    When I ask for my view of game 1
    And I wait for the other bots
    And I offer a rematch
    And a game starts
    And I abort the game
    Then the game ends by "abort"

  Scenario: Black
    When I accept the challenge
    And I join the table's room
    And I wait for the other bots
    Then I hear "good luck"
    When I accept the offer
    And I wait for the other bots
    And I decline the offer
    And I claim the game
    Then I am refused as "illegal"
    When I move "e5"
    And I move "Qh4"
    Then I win
    When I ask for my history
    Then the answer contains "won"
    When I wait for the other bots
    And I accept the offer
    Then the game ends by "abort"

  Scenario: Spectator
    When I watch "White"
    And I wait for the other bots
    Then I hear "good luck"
    When I wait for the other bots
    Then the game ends by "checkmate"
    And the table shows "result" as "0-1"
    When I leave the table's room
    And I wait for the other bots
