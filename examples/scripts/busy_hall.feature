Feature: A busy hall
  Half of the bots play chess and half play poker, at the pace of quick people.

  Background:
    Given I am logged in
    And I go to the lobby
    And I think for 2 to 4 seconds
    And I wait for the other bots

  Scenario: At the chess boards
    When I play "chess 10+0" as "random" for 60 seconds
    Then I have made at least 3 moves

  Scenario: In the card room
    When I play "poker holdem 1/2" as "random" for 60 seconds
    Then I have made at least 1 move
