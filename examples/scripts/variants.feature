Feature: Chess variants, against a bot that opts in and against the house

  Scenario: White
    When I wait for the other bots
    And I challenge "Black" to "chess atomic"
    Then I am refused as "forbidden"
    When I challenge "Black" to "chess crazyhouse white"
    And a game starts
    And I move "e4"
    And I move "exd5"
    And I move "@e4"
    Then I win

  Scenario: Black
    When I declare that I am a bot that plays "crazyhouse"
    And I wait for the other bots
    And I accept the challenge
    And I move "d5"
    And I move "Qxd5"
    And I make 1 move as "house"
    And I resign

  Scenario: Racer
    When I wait for the other bots
    And I start "chess racing-kings" against the house
    And I make 2 moves as "random"
    Then the table shows "variant" as "racing-kings"
