Feature: Poker, action by action

  Scenario: Shark
    When I open a table for "poker sng 100 heads-up stack 500 own chips"
    And a game starts
    And I play the sit-and-go to its end as "raise"
    Then I finish in place 1
    And "Mouse" is in place 2

  Scenario: Mouse
    When I sit at the table of "Shark"
    And I raise to 1
    Then I am refused as "illegal"
    And I am refused with "1 is too little"
    When I fold
    Then I lose
    And the hand ends by "a fold"
    And I repeat the last 3 steps 1 more time
    And I have fewer than 500 chips at the table
    And I have made 2 moves
    And I hear nothing for 1 second
    When I stand up
    Then I finish in place 2
